% Right answers to tp2 in Matlab, written from the statement alone. Day t is column t + 1.
1;

function Y = load_returns(path)
    data = load(path, 'Y');
    Y = data.Y;
end

function s = smooth(x, L)
    s = movmean(x, 2 * L + 1, 2);
end

function s = smooth_causal(x, L)
    s = filter(ones(1, L) / L, 1, x, [], 2);
end

function [W_in, W_res] = make_reservoir(N, D, radius, seed)
    rng(seed);
    W_in = randn(N, D);
    W_in = W_in ./ vecnorm(W_in);
    W_res = randn(N);
    W_res = radius * W_res / max(abs(eig(W_res)));
end

function Z = reservoir_states(x, W_in, W_res)
    Z = W_in * x;
    z = zeros(size(W_res, 1), 1);
    for t = 1:size(x, 2)
        z = tanh(Z(:, t) + W_res * z);
        Z(:, t) = z;
    end
end

function W_out = ridge_readout(Z, Y, gamma)
    W_out = (Y * Z') / (Z * Z' + gamma * eye(size(Z, 1)));
end

function y_hat = forecast_stationary(x, W_in, W_res, shift, t_flush, t_train, gamma)
    Z = reservoir_states(x, W_in, W_res);
    train = t_flush + (1:t_train);
    y_hat = ridge_readout(Z(:, train), x(:, train + shift), gamma) * Z;
end

function E = relative_error(y_hat, x, shift)
    made = y_hat(:, 1:end-shift);
    target = x(:, 1+shift:end);
    kept = ~any(isnan(made), 1);
    E = norm(made(:, kept) - target(:, kept), 'fro') / norm(target(:, kept), 'fro');
end

function y_hat = forecast_sliding(x, W_in, W_res, shift, t_flush, t_train, gamma)
    Z = reservoir_states(x, W_in, W_res);
    y_hat = NaN(size(x));
    for t = t_flush + t_train + shift:size(x, 2)
        known = t - t_train + 1:t;
        y_hat(:, t) = ridge_readout(Z(:, known - shift), x(:, known), gamma) * Z(:, t);
    end
end

function y_hat = forecast(Y, assets, mode, W_in, W_res, shift, t_flush, t_train, gamma)
    x = Y(assets, :);
    switch mode
        case 'stationary'
            y_hat = forecast_stationary(x, W_in, W_res, shift, t_flush, t_train, gamma);
        case 'sliding'
            y_hat = forecast_sliding(x, W_in, W_res, shift, t_flush, t_train, gamma);
        otherwise
            error('Unknown mode: %s', mode);
    end
end

function y_hat = best_forecast(x, shift)
    % A plain network, whose gamma is chosen on the last quarter of the known pairs.
    [D, n] = size(x);
    [W_in, W_res] = make_reservoir(100, D, 0.9, 0);
    Z = reservoir_states(x, W_in, W_res);
    known = 31:floor(n / 2) - shift;
    cut = round(0.75 * numel(known));
    train = known(1:cut);
    held = known(cut+1:end);
    gammas = logspace(-6, 2, 9);
    errors = zeros(size(gammas));
    for k = 1:numel(gammas)
        W_out = ridge_readout(Z(:, train), x(:, train + shift), gammas(k));
        errors(k) = norm(W_out * Z(:, held) - x(:, held + shift), 'fro');
    end
    [~, best] = min(errors);
    y_hat = ridge_readout(Z(:, known), x(:, known + shift), gammas(best)) * Z;
end
