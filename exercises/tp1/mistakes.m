% Matlab twins of tp1's known mistakes. Each has the name of the Python one whose hint it must get.
1;

function Xt = ones_first(X)
    Xt = [ones(1, size(X, 2)); X];
end

function Xt = ones_as_a_column(X)
    Xt = [X, ones(size(X, 1), 1)];
end

function value = sum_not_mean(X, y, w, b, lam)
    if isempty(lam)
        value = hard_objective(w, all(to_zeta(X, y, w, b) >= -1e-6));
    else
        value = w' * w / 2 + sum(max(0, -to_zeta(X, y, w, b))) / lam;
    end
end

function value = strict_margin(X, y, w, b, lam)
    if isempty(lam)
        value = hard_objective(w, all(y .* (X' * w + b) > 1));
    else
        value = w' * w / 2 + mean(max(0, -to_zeta(X, y, w, b))) / lam;
    end
end

function value = hard_objective(w, is_feasible)
    value = Inf;
    if is_feasible
        value = w' * w / 2;
    end
end

function zeta = margins(X, y, w, b)
    zeta = diag(y) * extend(X)' * [w; b];
end

function zeta = bias_outside(X, y, w, b)
    zeta = y' .* (w' * X) + b - 1;
end

function [w, b] = no_shift(X, y, zeta)
    Xt = extend(X);
    wt = (Xt * Xt') \ (Xt * (y .* zeta));
    w = wt(1:end-1);
    b = wt(end);
end

function [w, b] = bias_first(X, y, zeta)
    wt = extend(X)' \ (y .* (zeta + 1));
    b = wt(1);
    w = wt(2:end);
end

function g = printed_f2(X, y, zeta)
    B = pinv(y .* extend(X)');
    g = 2 * B(1:end-1, :)' * B(1:end-1, :) * (zeta + 1);
end

function g = bias_in_f2(X, y, zeta)
    B = pinv(y .* extend(X)');
    g = B' * B * (zeta + 1);
end

function z = printed_prox_f1(zeta, step, lam)
    if isempty(lam)
        z = max(zeta, 0);
    else
        z = printed_prox(zeta, step / (length(zeta) * lam));
    end
end

function z = threshold_without_n(zeta, step, lam)
    if isempty(lam)
        z = max(zeta, 0);
    else
        z = prox_hinge(zeta, step / lam);
    end
end

function z = linear_projection(X, y, zeta)
    Q = orth(y .* extend(X)');
    z = Q * (Q' * zeta);
end

function z = projection_without_bias(X, y, zeta)
    A = y .* X';
    z = A * (A \ (zeta + 1)) - 1;
end

function z = printed_prox(x, alpha)
    z = x .* (x >= 0) + (x - alpha) .* (x <= alpha);
end

function x = no_flat_zone(x, alpha)
    x(x < 0) = x(x < 0) + alpha;
end

function z = no_inverse(x, A, c)
    z = x + A' * (c - A * x);
end

function z = least_norm_point(x, A, c)
    z = pinv(A) * c;
end

function x = previous_iterate(grad, prox, x, step, tol, max_iter)
    for k = 1:max_iter
        next = prox(x - step * grad(x), step);
        if norm(next - x) <= tol
            return
        end
        x = next;
    end
end

function x = one_short(grad, prox, x, step, tol, max_iter)
    k = 1;
    move = Inf;
    while move > tol && k < max_iter
        previous = x;
        x = prox(x - step * grad(x), step);
        move = norm(x - previous);
        k = k + 1;
    end
end

function [Z_ab, y] = original_order(Z, labels, a, b, m)
    kept = union(find(labels == a, m), find(labels == b, m));
    Z_ab = Z(:, kept);
    y = 2 * (labels(kept) == a) - 1;
end

function [Z_ab, y] = zero_and_one(Z, labels, a, b, m)
    kept = [find(labels == a, m); find(labels == b, m)];
    Z_ab = Z(:, kept);
    y = labels(kept) == a;
end

function [U, X] = centred(Z, p)
    Z = Z - mean(Z, 2);
    [U, ~, ~] = svd(Z, 'econ');
    U = U(:, 1:p);
    X = U' * Z;
end

function [U, X] = increasing(Z, p)
    [V, ~] = eig(Z * Z');
    U = V(:, end-p+1:end);
    X = U' * Z;
end

function [X_train, y_train, X_test, y_test] = first_columns(X, y, m)
    X_train = X(:, 1:2*m);
    y_train = y(1:2*m);
    X_test = X(:, 2*m+1:end);
    y_test = y(2*m+1:end);
end

function [X_train, y_train, X_test, y_test] = halves(X, y, m)
    train = [1:m, floor(numel(y) / 2) + (1:m)];
    test = setdiff(1:numel(y), train);
    X_train = X(:, train);
    y_train = y(train);
    X_test = X(:, test);
    y_test = y(test);
end

function [w, b] = c_without_n(X, y, lam)
    [w, b] = through_the_dual(X, y, 1 ./ lam);
end

function [w, b] = c_is_lambda(X, y, lam)
    [w, b] = through_the_dual(X, y, lam);
end

function [w, b] = opposite_bias(X, y, lam)
    [w, b] = through_the_dual(X, y, 1 ./ (numel(y) * lam));
    b = -b;
end

function [w, b] = through_the_dual(X, y, C)
    % An empty C leaves the upper bound out. The bias is the multiplier of the equality.
    n = numel(y);
    A = X .* y';
    [alpha, ~, ~, ~, multipliers] = quadprog(A' * A, -ones(n, 1), [], [], y', 0, zeros(n, 1), ...
                                             repmat(C, n, 1));
    w = A * alpha;
    b = multipliers.eqlin;
end

function [w, b] = printed_method(X, y, lam)
    B = pinv(y .* extend(X)');
    M = B(1:end-1, :);
    zeta = forward_backward(@(z) M' * (M * (z + 1)), @(z, step) prox_f1(z, step, lam), ...
                            zeros(size(y)), 1 / norm(M)^2, 1e-9, 300);
    [w, b] = from_zeta(X, y, zeta);
end

function [w, b] = regularised_bias(X, y, lam)
    [w, b] = davis_yin(X, y, lam, size(X, 1) + 1, 1, 5000);
end

function [w, b] = step_too_long(X, y, lam)
    [w, b] = davis_yin(X, y, lam, size(X, 1), 4, 200);
end

function [w, b] = stops_early(X, y, lam)
    [w, b] = davis_yin(X, y, lam, size(X, 1), 1, 100);
end

function [w, b] = davis_yin(X, y, lam, penalised, step, iterations)
    % The step is in units of 1/L, and f2 holds the first `penalised` entries of (w, b).
    A = y .* extend(X)';
    B = pinv(A);
    M = B(1:penalised, :);
    step = step / norm(M)^2;
    u = zeros(size(y));
    for k = 1:iterations
        zeta = A * (B * (u + 1)) - 1;
        v = prox_f1(2 * zeta - u - step * (M' * (M * (zeta + 1))), step, lam);
        u = u + v - zeta;
        if norm(v - zeta) < 1e-6
            break
        end
    end
    [w, b] = from_zeta(X, y, u);
end

function score = percentage(X, y, w, b)
    score = 100 * nnz(y .* (X' * w + b) > 0) / numel(y);
end

function score = ties_count(X, y, w, b)
    score = mean(y .* (X' * w + b) >= 0);
end

function bias_negated(X, y, w, b)
    scatter(X(1, :), X(2, :), 20, y, 'filled');
    hold on
    plot(X(1, :), (b - w(1) * X(1, :)) / w(2));
end

function entries_swapped(X, y, w, b)
    plot(X(1, :), X(2, :), 'o', X(1, :), -(w(2) * X(1, :) + b) / w(1), '-');
end

function through_the_origin(X, y, w, b)
    plot(X(1, :), X(2, :), '.');
    hold on
    fplot(@(t) -w(1) * t / w(2), xlim);
end

function slope_negated(X, y, w, b)
    gscatter(X(1, :), X(2, :), y);
    refline(w(1) / w(2), -b / w(2));
end

function scores = training_accuracy(Z_train, y_train, Z_test, y_test, dims, lam)
    scores = zeros(size(dims));
    for k = 1:numel(dims)
        [~, X] = pca(Z_train, dims(k));
        [w, b] = svm_library(X, y_train, lam);
        scores(k) = accuracy(X, y_train, w, b);
    end
end

function scores = centred_pca(Z_train, y_train, Z_test, y_test, dims, lam)
    scores = [];
    for p = dims
        U = pca(Z_train - mean(Z_train, 2), p);
        [w, b] = svm_library(U' * Z_train, y_train, lam);
        scores(end + 1) = accuracy(U' * Z_test, y_test, w, b);
    end
end
