% Right answers to td2 in Matlab, written from the statement alone.
1;

function risk = zero_one_risk(y_hat, y)
    risk = mean(y_hat ~= y);
end

function risk = lq_risk(y_hat, y, q)
    risk = norm(y_hat - y, q) / numel(y)^(1 / q);
end

function [E_train, E_test] = holdout_errors(learner, X, y, n_train)
    errors = (learner(X(:, 1:n_train), y(1:n_train), X) - y).^2;
    E_train = mean(errors(1:n_train));
    E_test = mean(errors(n_train + 1:end));
end

function E = kfold_error(learner, X, y, k)
    n = numel(y);
    fold = repelem(1:k, floor(n / k) + ((1:k) <= mod(n, k)));
    y_hat = zeros(n, 1);
    for j = 1:k
        test = fold == j;
        y_hat(test) = learner(X(:, ~test), y(~test), X(:, test));
    end
    E = mean((y_hat - y).^2);
end

function E = leave_one_out_error(learner, X, y)
    E = kfold_error(learner, X, y, numel(y));
end

function values = lagrange(x, y, t)
    values = polyval(vander(x) \ y, t);
end

function [x, y] = noisy_samples(f, n, low, high, variance, seed)
    rng(seed);
    x = low + (high - low) * rand(n, 1);
    y = f(x) + sqrt(variance) * randn(n, 1);
end

function a = ridge_polynomial(x, y, gamma, b)
    V = x .^ (0:numel(b) - 1);
    a = [V; diag(sqrt(gamma * b))] \ [y; zeros(numel(b), 1)];
end

function [squared_bias, variance] = bias_variance(learner, X, Y, X_new, truth)
    G = zeros(size(X_new, 2), size(Y, 1));
    for r = 1:size(Y, 1)
        G(:, r) = learner(X, Y(r, :), X_new);
    end
    squared_bias = mean((mean(G, 2) - truth).^2);
    variance = mean(var(G, 1, 2));
end

function G = network(weights, sigma, X)
    G = weights{1} * X;
    for l = 2:numel(weights)
        G = weights{l} * sigma(G);
    end
end

function bound = lipschitz_bound(weights, alpha)
    bound = alpha^(numel(weights) - 1) * prod(cellfun(@norm, weights));
end

function slope = largest_slope(weights, sigma, X, X_other)
    rise = network(weights, sigma, X) - network(weights, sigma, X_other);
    slope = max(vecnorm(rise, 2, 1) ./ vecnorm(X - X_other, 2, 1));
end

function h = squaring_network(w, b)
    h = [0, 1];
    for l = 1:numel(w)
        h = w(l) * h;
        h(1) = h(1) + b(l);
        h = conv(h, h);
    end
end
