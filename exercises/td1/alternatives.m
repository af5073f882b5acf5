% Right answers to td1 in Matlab, written from the statement alone.
1;

function [b, outputs] = neuron(X, w, z0)
    b = -dot(w, z0);
    outputs = w' * X + b > 0;
end

function A = activate(T, name)
    switch name
        case 'relu'
            A = max(T, 0);
        case 'sign'
            A = sign(T);
        case 'sigmoid'
            A = 1 ./ (1 + exp(-T));
        otherwise
            error('Unknown activation: %s', name);
    end
end

function S = feed_forward(X, weights, biases, name)
    for l = 1:numel(weights) - 1
        X = activate(weights{l} * X + biases{l}, name);
    end
    S = weights{end} * X + biases{end};
end

function [a, V, c] = product_to_sum(W, b)
    m = size(W, 1);
    signs = 2 * (dec2bin(0:2^m - 1, m) - '0') - 1;
    a = ones(2^m, 1) / 2^m;
    V = signs * W;
    c = signs * b;
end

function s = cosine_squasher(t)
    s = (1 + cos(t + 3 * pi / 2)) / 2;
    s(t < -pi / 2) = 0;
    s(t > pi / 2) = 1;
end

function [a, w, b] = cosine_network(M)
    % One neuron for each half period, and one for the constant.
    K = ceil(M / pi);
    k = -K:K - 1;
    a = [-2 * (-1).^k, (-1)^K];
    w = [ones(size(k)), 0];
    b = [-(k + 0.5) * pi, pi];
end

function [a, w, b] = approximate(knots, values, eps)
    % A staircase with steps of at most eps / 2, after a constant neuron.
    slope = max(abs(diff(values) ./ diff(knots)));
    steps = max(1, ceil(2 * slope * (knots(end) - knots(1)) / eps));
    t = linspace(knots(1), knots(end), steps + 1);
    f = interp1(knots, values, t);
    sharpness = 20 / (t(2) - t(1));
    a = [2 * f(1), diff(f)];
    w = [0, repmat(sharpness, 1, steps)];
    b = [0, -sharpness * (t(1:end-1) + t(2:end)) / 2];
end

function b = svm_bias(X, y, w)
    scores = X' * w;
    b = -(min(scores(y == 1)) + max(scores(y == -1))) / 2;
end

function [w, b, alpha] = lssvm_solution(X, y, gamma)
    n = numel(y);
    Xy = X * diag(y);
    solution = [Xy' * Xy + n / gamma * eye(n), y; y', 0] \ [ones(n, 1); 0];
    alpha = solution(1:n);
    b = solution(end);
    w = Xy * alpha;
end

function g = lssvm_scores(X, y, gamma, X_new)
    [w, b] = lssvm_solution(X, y, gamma);
    g = w' * X_new + b;
end

function K = fourier_kernel(X, Z, Omega)
    phi = @(A) exp(-1i * Omega' * A) / sqrt(size(Omega, 2));
    K = real(phi(X)' * phi(Z));
end

function K = gaussian_kernel(X, Z, sigma)
    K = exp(-pdist2(X', Z').^2 / (2 * sigma^2));
end

function Omega = draw_frequencies(p, N, sigma, seed)
    rng(seed);
    Omega = randn(p, N) / sigma;
end

function P = softmax(S)
    E = exp(S - max(S, [], 1));
    P = E ./ sum(E, 1);
end

function loss = cross_entropy(S, labels)
    S = S - max(S, [], 1);
    right = S(sub2ind(size(S), labels' + 1, 1:size(S, 2)));
    loss = mean(log(sum(exp(S), 1)) - right);
end

function [grad_weights, grad_biases] = backpropagate(X, labels, weights, biases, name)
    L = numel(weights);
    inputs = [{X}, cell(1, L - 1)];
    for l = 1:L - 1
        inputs{l + 1} = activate(weights{l} * inputs{l} + biases{l}, name);
    end
    P = softmax(weights{L} * inputs{L} + biases{L});
    Delta = (P - ((0:size(P, 1) - 1)' == labels')) / numel(labels);
    [grad_weights, grad_biases] = deal(cell(1, L));
    for l = L:-1:1
        grad_weights{l} = Delta * inputs{l}';
        grad_biases{l} = sum(Delta, 2);
        if l > 1
            Delta = (weights{l}' * Delta) .* slope_from_output(inputs{l}, name);
        end
    end
end

function D = slope_from_output(A, name)
    switch name
        case 'relu'
            D = A > 0;
        case 'sigmoid'
            D = A .* (1 - A);
        otherwise
            D = zeros(size(A));
    end
end

function [weights, biases] = train_epoch(X, labels, weights, biases, name, rate, batch)
    n = size(X, 2);
    for first = 1:batch:n
        part = first:min(first + batch - 1, n);
        [dW, db] = backpropagate(X(:, part), labels(part), weights, biases, name);
        for l = 1:numel(weights)
            weights{l} = weights{l} - rate * dW{l};
            biases{l} = biases{l} - rate * db{l};
        end
    end
end

function [weights, biases] = train_perceptron(X, labels, hidden, name)
    widths = [size(X, 1), hidden, 10];
    weights = arrayfun(@(l) randn(widths(l + 1), widths(l)) * sqrt(2 / widths(l)), ...
                       1:numel(widths) - 1, 'UniformOutput', false);
    biases = cellfun(@(W) zeros(size(W, 1), 1), weights, 'UniformOutput', false);
    biases{1} = -weights{1} * mean(X, 2);  % Centres the first layer, which signs never train.
    rates = struct('relu', 0.15, 'sigmoid', 1, 'sign', 0.2);
    for epoch = 1:20
        order = randperm(numel(labels));
        [weights, biases] = train_epoch(X(:, order), labels(order), weights, biases, name, ...
                                        rates.(name), 40);
    end
end
