% Right answers to td6 in Matlab, written from the statement alone.
1;

function W = readout(Z, Y, gamma)
    W = Y * Z' / (Z * Z' + gamma * eye(size(Z, 1)));
end

function W_out = elm_fit(X, Y, W_in, sigma, gamma)
    W_out = readout(sigma(W_in * X), Y, gamma);
end

function outputs = kernel_predict(K, K_test, Y, gamma)
    outputs = Y / (K + gamma * eye(size(K))) * K_test;
end

function [w, b] = elm_lssvm(X, y, W_in, sigma, gamma_svm)
    Z = sigma(W_in * X);
    w = readout(Z - mean(Z, 2), y' - mean(y), 1 / gamma_svm)';
    b = mean(y - Z' * w);
end

function Z = fourier_layer(X, W_in)
    Z = W_in * X;
    Z(1:2:end, :) = cos(Z(1:2:end, :));
    Z(2:2:end, :) = sin(Z(2:2:end, :));
    Z = Z * sqrt(2 / size(W_in, 1));
end

function Z = esn_states(x, W_in, W_res, sigma, z_init)
    Z = W_in * x;
    z = z_init;
    for t = 1:size(x, 2)
        z = sigma(Z(:, t) + W_res * z);
        Z(:, t) = z;
    end
end

function outputs = esn_regression(x, y, W_in, W_res, sigma, t_flush, gamma)
    m = size(y, 2);
    Z = esn_states(x, W_in, W_res, sigma, zeros(length(W_res), 1));
    outputs = readout(Z(:, t_flush + 1:m), y(:, t_flush + 1:m), gamma) * Z(:, m + 1:end);
end

function W = with_radius(W, radius)
    W = W * radius / max(abs(eig(W)));
end

function W = gaussian_reservoir(N, radius, seed)
    rng(seed);
    W = with_radius(randn(N), radius);
end

function W = orthogonal_reservoir(N, radius, seed)
    rng(seed);
    W = radius * orth(randn(N));
end

function W = block_reservoir(sizes, radii, seed)
    rng(seed);
    blocks = arrayfun(@(N, r) with_radius(randn(N), r), sizes, radii, 'UniformOutput', false);
    W = blkdiag(blocks{:});
end

function gaps = echo_gaps(x, W_in, W_res, sigma, z_a, z_b)
    states = @(z) esn_states(x, W_in, W_res, sigma, z);
    gaps = vecnorm(states(z_a) - states(z_b), 2, 1);
end

function k = flush_length(W_res, gap, eps)
    if norm(W_res) >= 1
        k = Inf;
    else
        k = ceil(log(eps / gap) / log(norm(W_res)));
    end
end

function r = critical_radius(a, b)
    r = sqrt(2) / hypot(a, b);
end

function errors = shift_errors(Z, x, shifts, t_flush, t_train, gamma)
    train = t_flush + (1:t_train);
    errors = zeros(size(shifts));
    for i = 1:numel(shifts)
        s = shifts(i);
        test = train(end) + max(s, 0) + 1:size(Z, 2) - max(s, 0);
        W_out = readout(Z(:, train), x(:, train + s), gamma);
        errors(i) = mean((W_out * Z(:, test) - x(:, test + s)).^2, 'all');
    end
end

function score = next_bit_score(bits, W_in, W_res, window, gamma)
    u = 2 * bits' - 1;
    Z = esn_states(u, W_in, W_res, @tanh, zeros(size(W_in)));
    score = readout(Z(:, end - window:end - 1), u(end - window + 1:end), gamma) * Z(:, end);
end

function scores = predict_bits(bits)
    N = 30;
    u = 2 * bits' - 1;
    W_res = orthogonal_reservoir(N, 0.6, 0);
    Z = esn_states(u, 0.3 * randn(N, 1), W_res, @tanh, zeros(N, 1));
    scores = zeros(size(bits));
    for t = 101:numel(bits)
        known = t - 81:t - 2;
        scores(t) = readout(Z(:, known), u(known + 1), 1) * Z(:, t - 1);
    end
end
