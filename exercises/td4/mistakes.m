% Matlab twins of td4's known mistakes. Each has the name of the Python one whose hint it must get.
1;

function rho = square_without_half(t, name)
    rho = loss_with(t, name, 'square', (t - 1).^2);
end

function rho = zero_or_one(t, name)
    rho = loss_with(t, name, 'hard', t < 1);
end

function rho = zero_times_infinity(t, name)
    rho = loss_with(t, name, 'hard', Inf * (t < 1));
end

function rho = loss_with(t, name, changed, wrong)
    losses = struct('logistic', log1p(exp(-t)), 'square', (t - 1).^2 / 2, ...
                    'hinge', max(0, 1 - t), 'exponential', exp(-t), 'hard', 1 ./ (t >= 1) - 1);
    losses.(changed) = wrong;
    rho = losses.(name);
end

function alpha = no_equality(X, y, gamma)
    alpha = dual_under(X, y, gamma, [], []);
end

function alpha = bound_over_n(X, y, gamma)
    alpha = dual_under(X, y, gamma / numel(y), y', 0);
end

function alpha = capped_hard_margin(X, y, gamma)
    if isempty(gamma)
        gamma = 100;
    end
    alpha = dual_under(X, y, gamma, y', 0);
end

function alpha = dual_under(X, y, bound, Aeq, beq)
    n = numel(y);
    alpha = quadprog((y * y') .* (X' * X), -ones(n, 1), [], [], Aeq, beq, zeros(n, 1), ...
                     repmat(bound, n, 1));
end

function [w, b] = every_support_vector(X, y, alpha, gamma)
    w = X * (alpha .* y);
    b = mean(y(alpha > 0) - X(:, alpha > 0)' * w);
end

function [w, b] = largest_multiplier(X, y, alpha, gamma)
    w = X * (alpha .* y);
    [~, i] = max(alpha);
    b = y(i) - w' * X(:, i);
end

function [w, b] = first_support_vector(X, y, alpha, gamma)
    w = X * (alpha .* y);
    i = find(alpha > 0, 1);
    b = y(i) - w' * X(:, i);
end

function [w, b] = fit_with_penalised_bias(X, y, gamma)
    Xt = [X; ones(1, numel(y))];
    v = (Xt * Xt' + eye(size(Xt, 1)) / gamma) \ (Xt * y);
    w = v(1:end-1);
    b = v(end);
end

function [w, b] = mean_label_as_bias(X, y, gamma)
    b = mean(y);
    w = (X * X' + eye(size(X, 1)) / gamma) \ (X * (y - b));
end

function [w, b] = fit_with_inverse_gamma(X, y, gamma)
    Q = inv(X' * X + gamma * eye(numel(y)));
    b = sum(Q * y) / sum(Q, 'all');
    w = X * Q * (y - b);
end

function [grad_w, grad_b] = grad_b_without_gamma(X, y, w, b, gamma)
    e = X' * w + b - y;
    grad_w = w + gamma * X * e;
    grad_b = sum(e);
end

function [grad_w, grad_b] = gradient_without_penalty(X, y, w, b, gamma)
    e = X' * w + b - y;
    grad_w = gamma * X * e;
    grad_b = gamma * sum(e);
end

function [w, b] = lssvm_constant_step(X, y, gamma)
    [w, b] = lssvm_steps(X, y, gamma, 0.01, 3000);
end

function [w, b] = lssvm_stops_early(X, y, gamma)
    [w, b] = lssvm_steps(X, y, gamma, 1 / (1 + gamma * norm([X; ones(1, numel(y))])^2), 200);
end

function [w, b] = bias_never_updated(X, y, gamma)
    w = descend(@(w) w + gamma * X * (X' * w - y), size(X, 1), 1 / (1 + gamma * norm(X)^2), 5000);
    b = 0;
end

function [w, b] = lssvm_steps(X, y, gamma, step, updates)
    Xt = [X; ones(1, numel(y))];
    v = descend(@(v) [v(1:end-1); 0] + gamma * Xt * (Xt' * v - y), size(Xt, 1), step, updates);
    w = v(1:end-1);
    b = v(end);
end

function v = descend(grad, p, step, updates)
    v = zeros(p, 1);
    for k = 1:updates
        move = step * grad(v);
        v = v - move;
        if ~(norm(move) > 1e-10)
            break
        end
    end
end

function [E_train, E_test] = printed_prediction(X_train, y_train, X_test, y_test, gamma)
    w = lssvm_fit(X_train, y_train, gamma);
    E_train = mean((X_train' * w - y_train).^2);
    E_test = mean((X_test' * w - y_test).^2);
end

function [E_train, E_test] = sums_of_squares(X_train, y_train, X_test, y_test, gamma)
    [w, b] = lssvm_fit(X_train, y_train, gamma);
    E_train = norm(X_train' * w + b - y_train)^2;
    E_test = norm(X_test' * w + b - y_test)^2;
end

function value = overflowing_objective(X, y, w, gamma)
    value = norm(w)^2 / 2 + gamma * sum(log(1 + exp(-y .* (X' * w))));
end

function value = clipped_margins(X, y, w, gamma)
    value = norm(w)^2 / 2 + gamma * sum(log1p(exp(min(-y .* (X' * w), 700))));
end

function g = printed_gradient(X, y, w, gamma)
    g = w - gamma * X * (y ./ (1 + exp(-y .* (X' * w))));
end

function g = overflowing_gradient(X, y, w, gamma)
    odds = exp(-y .* (X' * w));
    g = w - gamma * X * (y .* odds ./ (1 + odds));
end

function w = logistic_constant_step(X, y, gamma)
    w = descend(@(w) logistic_gradient(X, y, w, gamma), size(X, 1), 0.01, 1200);
end

function w = logistic_stops_early(X, y, gamma)
    L = 1 + gamma * norm(X)^2 / 4;
    w = descend(@(w) logistic_gradient(X, y, w, gamma), size(X, 1), 1 / L, 200);
end

function w = descends_the_printed_gradient(X, y, gamma)
    L = 1 + gamma * norm(X)^2 / 4;
    w = descend(@(w) printed_gradient(X, y, w, gamma), size(X, 1), 1 / L, 1000);
end

function scores = opposite_scores(K, y_known)
    m = numel(y_known);
    L = diag(sum(K)) - K;
    scores = L(m+1:end, m+1:end) \ L(m+1:end, 1:m) * y_known;
end

function scores = harmonic_of_every_point(K, y_known)
    m = numel(y_known);
    L = diag(sum(K)) - K;
    scores = [y_known; L(m+1:end, m+1:end) \ K(m+1:end, 1:m) * y_known];
end

function scores = not_scaled_back(K, y_known)
    scores = harmonic_labels(K, y_known ./ sum(K(1:numel(y_known), :), 2));
end

function scores = square_roots_of_degrees(K, y_known)
    m = numel(y_known);
    D = diag(sum(K));
    L = eye(size(K)) - D^(-1/2) * K * D^(-1/2);
    scores = -L(m+1:end, m+1:end) \ L(m+1:end, 1:m) * y_known;
end

function scores = propagation_stops_early(K, y_known)
    scores = propagate(K ./ sum(K), y_known, 1000);
end

function scores = averages_the_neighbours(K, y_known)
    scores = propagate(K ./ sum(K, 2), y_known, 1000);
end

function scores = never_resets(K, y_known)
    m = numel(y_known);
    scores = (K ./ sum(K))^1000 * [y_known; zeros(size(K, 1) - m, 1)];
    scores(1:m) = [];
end

function scores = propagate(P, y_known, updates)
    m = numel(y_known);
    scores = zeros(size(P, 1), 1);
    for k = 1:updates
        scores(1:m) = y_known;
        scores = P * scores;
    end
    scores(1:m) = [];
end

function groups = dominant_eigenvector(K)
    [V, ~] = eig(diag(sum(K)) - K);
    groups = sign(V(:, end));
end

function groups = third_eigenvector(K)
    [V, ~] = eig(diag(sum(K)) - K);
    groups = sign(V(:, 3));
end

function groups = normalised_laplacian(K)
    D = diag(sum(K));
    [V, ~] = eig(D - K, D);
    groups = sign(V(:, 2));
end

function groups = zeros_and_ones(K)
    [V, ~] = eig(diag(sum(K)) - K);
    groups = V(:, 2) > 0;
end
