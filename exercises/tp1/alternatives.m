% Right answers to tp1 in Matlab, written from the statement alone.
1;

function Xt = extend(X)
    Xt = [X; ones(1, size(X, 2))];
end

function value = svm_objective(X, y, w, b, lam)
    margins = y .* (X' * w + b);
    value = norm(w)^2 / 2;
    if ~isempty(lam)
        value = value + mean(max(0, 1 - margins)) / lam;
    elseif any(margins < 1 - 1e-6)
        value = Inf;
    end
end

function zeta = to_zeta(X, y, w, b)
    zeta = y .* (extend(X)' * [w; b]) - 1;
end

function [w, b] = from_zeta(X, y, zeta)
    wt = extend(X)' \ (y .* (zeta + 1));  % least squares
    w = wt(1:end-1);
    b = wt(end);
end

function g = grad_f2(X, y, zeta)
    Xt = extend(X);
    [w, ~] = from_zeta(X, y, zeta);
    g = y .* (Xt' * ((Xt * Xt') \ [w; 0]));
end

function z = prox_f1(zeta, step, lam)
    if isempty(lam)
        z = max(zeta, 0);
    else
        z = prox_hinge(zeta, step / (numel(zeta) * lam));
    end
end

function z = project_zeta(X, y, zeta)
    [w, b] = from_zeta(X, y, zeta);
    z = to_zeta(X, y, w, b);
end

function x = prox_hinge(x, alpha)
    negative = x < 0;
    x(negative) = min(x(negative) + alpha, 0);
end

function z = prox_affine(x, A, c)
    z = x - A' * ((A * A') \ (A * x - c));
end

function x = forward_backward(grad, prox, x0, step, tol, max_iter)
    x = x0;
    for k = 1:max_iter
        previous = x;
        x = prox(x - step * grad(x), step);
        if norm(x - previous) <= tol
            break
        end
    end
end

function [Z_ab, y] = select_pair(Z, labels, a, b, m)
    Z_ab = [Z(:, find(labels == a, m)), Z(:, find(labels == b, m))];
    y = [ones(m, 1); -ones(m, 1)];
end

function [U, X] = pca(Z, p)
    [U, ~, ~] = svd(Z, 'econ');
    U = U(:, 1:p);
    X = U' * Z;
end

function [X_train, y_train, X_test, y_test] = split(X, y, m)
    train = false(size(y));
    train([find(y == 1, m); find(y == -1, m)]) = true;
    X_train = X(:, train);
    y_train = y(train);
    X_test = X(:, ~train);
    y_test = y(~train);
end

function [w, b] = svm_library(X, y, lam)
    % The primal, in (w, b) and, for the soft margin, one slack for each sample.
    [p, n] = size(X);
    A = -y .* extend(X)';
    H = diag([ones(p, 1); 0]);
    options = optimoptions('quadprog', 'Display', 'off');
    if isempty(lam)
        v = quadprog(H, zeros(p + 1, 1), A, -ones(n, 1), [], [], [], [], [], options);
    else
        f = [zeros(p + 1, 1); ones(n, 1) / (n * lam)];
        lb = [-Inf(p + 1, 1); zeros(n, 1)];
        v = quadprog(blkdiag(H, zeros(n)), f, [A, -eye(n)], -ones(n, 1), [], [], lb, [], [], ...
                     options);
    end
    w = v(1:p);
    b = v(p + 1);
end

function [w, b] = svm_proximal(X, y, lam)
    % Davis-Yin splitting, with its matrices formed once.
    A = y .* extend(X)';
    B = pinv(A);
    M = B(1:end-1, :);
    step = 1 / norm(M)^2;
    u = zeros(size(y));
    for k = 1:5000
        wt = B * (u + 1);
        zeta = A * wt - 1;
        v = prox_f1(2 * zeta - u - step * (M' * wt(1:end-1)), step, lam);
        u = u + v - zeta;
        if norm(v - zeta) < 1e-6
            break
        end
    end
    [w, b] = from_zeta(X, y, zeta);
end

function score = accuracy(X, y, w, b)
    score = mean(sign(X' * w + b) == y);
end

function fig = plot_separator(X, y, w, b)
    fig = figure;
    plot(X(1, y > 0), X(2, y > 0), 'bo');
    hold on
    plot(X(1, y < 0), X(2, y < 0), 'r+');
    ends = xlim;
    plot(ends, -(w(1) * ends + b) / w(2), 'k-', 'LineWidth', 1.5);
    hold off
    xlabel('x_1');
    ylabel('x_2');
    legend('y = +1', 'y = -1', 'separator', 'Location', 'best');
end

function scores = accuracy_by_dimension(Z_train, y_train, Z_test, y_test, dims, lam)
    [U, X] = pca(Z_train, max(dims));
    scores = zeros(size(dims));
    for k = 1:numel(dims)
        kept = 1:dims(k);
        [w, b] = svm_library(X(kept, :), y_train, lam);
        scores(k) = accuracy(U(:, kept)' * Z_test, y_test, w, b);
    end
end
