% Right answers to td4 in Matlab, written from the statement alone.
1;

function rho = margin_loss(t, name)
    switch name
        case 'logistic'
            rho = log1p(exp(-t));
        case 'square'
            rho = (t - 1).^2 / 2;
        case 'hinge'
            rho = max(0, 1 - t);
        case 'exponential'
            rho = exp(-t);
        case 'hard'
            rho = zeros(size(t));
            rho(t < 1) = Inf;
        otherwise
            error('Unknown loss: %s', name);
    end
end

function alpha = svm_dual(X, y, gamma)
    n = numel(y);
    if isempty(gamma)
        gamma = Inf;
    end
    A = X .* y';
    options = optimoptions('quadprog', 'Display', 'off');
    alpha = quadprog(A' * A, -ones(n, 1), [], [], y', 0, zeros(n, 1), gamma * ones(n, 1), [], ...
                     options);
end

function [w, b] = svm_from_dual(X, y, alpha, gamma)
    w = X * (alpha .* y);
    free = alpha > 0;
    if ~isempty(gamma)
        free = free & alpha < gamma;
    end
    b = mean(y(free) - X(:, free)' * w);
end

function [w, b] = lssvm_fit(X, y, gamma)
    n = numel(y);
    solution = [0, ones(1, n); ones(n, 1), X' * X + eye(n) / gamma] \ [0; y];
    b = solution(1);
    w = X * solution(2:end);
end

function [grad_w, grad_b] = lssvm_gradient(X, y, w, b, gamma)
    e = X' * w + b - y;
    grad_w = w + gamma * X * e;
    grad_b = gamma * sum(e);
end

function [w, b] = lssvm_descent(X, y, gamma)
    [p, n] = size(X);
    L = 1 + gamma * norm([X; ones(1, n)])^2;
    w = zeros(p, 1);
    b = 0;
    for k = 1:20000
        [grad_w, grad_b] = lssvm_gradient(X, y, w, b, gamma);
        if norm([grad_w; grad_b]) < 1e-6  % within 1e-5, as the curvature is at least 0.1
            break
        end
        w = w - grad_w / L;
        b = b - grad_b / L;
    end
end

function [E_train, E_test] = lssvm_errors(X_train, y_train, X_test, y_test, gamma)
    [w, b] = lssvm_fit(X_train, y_train, gamma);
    mse = @(X, y) mean((X' * w + b - y).^2);
    E_train = mse(X_train, y_train);
    E_test = mse(X_test, y_test);
end

function value = logistic_objective(X, y, w, gamma)
    t = y .* (X' * w);
    value = w' * w / 2 + gamma * sum(max(-t, 0) + log1p(exp(-abs(t))));
end

function g = logistic_gradient(X, y, w, gamma)
    g = w - gamma * X * (y ./ (1 + exp(y .* (X' * w))));
end

function w = logistic_descent(X, y, gamma)
    L = 1 + gamma * norm(X)^2 / 4;
    w = zeros(size(X, 1), 1);
    for k = 1:20000
        g = logistic_gradient(X, y, w, gamma);
        if norm(g) < 1e-5  % within 1e-5, as the curvature is at least 1
            break
        end
        w = w - g / L;
    end
end

function scores = harmonic_labels(K, y_known)
    m = numel(y_known);
    L = diag(sum(K, 2)) - K;
    scores = L(m+1:end, m+1:end) \ (K(m+1:end, 1:m) * y_known);
end

function scores = normalised_labels(K, y_known)
    m = numel(y_known);
    d = sum(K, 2);
    scores = d(m+1:end) .* harmonic_labels(K, y_known ./ d(1:m));
end

function scores = propagate_labels(K, y_known)
    m = numel(y_known);
    P = K ./ sum(K, 1);
    source = P(m+1:end, 1:m) * y_known;
    P = P(m+1:end, m+1:end);
    scores = zeros(size(source));
    for k = 1:20000
        previous = scores;
        scores = P * scores + source;
        if norm(scores - previous) < 1e-8  % the error is at most 1,000 times the move
            break
        end
    end
end

function groups = spectral_clustering(K)
    [V, values] = eig(diag(sum(K, 2)) - K, 'vector');
    [~, order] = sort(values);
    groups = sign(V(:, order(2)));
end
