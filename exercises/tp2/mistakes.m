% Matlab twins of tp2's known mistakes. Each has the name of the Python one whose hint it must get.
1;

function Y = transposed(path)
    load(path, 'Y');
    Y = Y';
end

function Y = first_variable(path)
    values = struct2cell(load(path));
    Y = values{1};
end

function s = wrong_divisor(x, L)
    s = conv2(x, ones(1, 2 * L + 1), 'same') / (2 * L);
end

function s = narrow_window(x, L)
    s = movmean(x, L, 2);
end

function s = open_window(x, L)
    s = NaN(size(x));
    for t = L + 1:size(x, 2) - L
        s(:, t) = mean(x(:, t-L:t+L-1), 2);
    end
end

function s = centred(x, L)
    s = movmean(x, L, 2);
end

function s = centred_later(x, L)
    s = conv2(x, ones(1, L) / L, 'same');
end

function s = shrinking_window(x, L)
    s = movmean(x, [L, L], 2);
end

function s = one_day_too_many(x, L)
    s = movmean(x, [L, 0], 2);
end

function s = forward_window(x, L)
    s = movmean(x, [0, L - 1], 2);
end

function [W_in, W_res] = operator_norm(N, D, radius, seed)
    rng(seed);
    [W_in, W_res] = drawn(N, D, radius);
    W_res = radius * W_res / norm(W_res);
end

function [W_in, W_res] = no_modulus(N, D, radius, seed)
    rng(seed);
    [W_in, W_res] = drawn(N, D, radius);
    W_res = radius * W_res / max(real(eig(W_res)));
end

function [W_in, W_res] = whole_norm(N, D, radius, seed)
    rng(seed);
    [W_in, W_res] = drawn(N, D, radius);
    W_in = W_in / norm(W_in, 'fro');
end

function [W_in, W_res] = unseeded(N, D, radius, seed)
    [W_in, W_res] = drawn(N, D, radius);
end

function [W_in, W_res] = constant_seed(N, D, radius, seed)
    rng('default');
    [W_in, W_res] = drawn(N, D, radius);
end

function [W_in, W_res] = drawn(N, D, radius)
    W_in = randn(N, D);
    W_in = W_in ./ vecnorm(W_in);
    W_res = randn(N);
    W_res = radius * W_res / max(abs(eig(W_res)));
end

function Z = skips_day_zero(x, W_in, W_res)
    Z = zeros(size(W_res, 1), size(x, 2));
    for t = 2:size(x, 2)
        Z(:, t) = tanh(W_in * x(:, t) + W_res * Z(:, t - 1));
    end
end

function Z = yesterdays_input(x, W_in, W_res)
    Z = zeros(size(W_res, 1), size(x, 2));
    for t = 1:size(x, 2) - 1
        Z(:, t + 1) = tanh(W_in * x(:, t) + W_res * Z(:, t));
    end
end

function W_out = no_penalty(Z, Y, gamma)
    W_out = Y * pinv(Z);
end

function W_out = gamma_everywhere(Z, Y, gamma)
    W_out = Y * Z' / (Z * Z' + gamma);
end

function W_out = mean_error(Z, Y, gamma)
    [N, T] = size(Z);
    W_out = (Y * Z' / T) / (Z * Z' / T + gamma * eye(N));
end

function y_hat = stationary_memory(x, W_in, W_res, shift, t_flush, t_train, gamma)
    % circshift wraps round, as Python's negative indices do.
    Z = reservoir_states(x, W_in, W_res);
    target = circshift(x, shift, 2);
    train = t_flush + (1:t_train);
    y_hat = ridge_readout(Z(:, train), target(:, train), gamma) * Z;
end

function y_hat = no_flush(x, W_in, W_res, shift, t_flush, t_train, gamma)
    y_hat = fitted_once(x, W_in, W_res, shift, 1:t_flush + t_train, gamma);
end

function y_hat = length_as_a_day(x, W_in, W_res, shift, t_flush, t_train, gamma)
    y_hat = fitted_once(x, W_in, W_res, shift, t_flush + 1:t_train, gamma);
end

function y_hat = stationary_late_start(x, W_in, W_res, shift, t_flush, t_train, gamma)
    y_hat = fitted_once(x, W_in, W_res, shift, t_flush + (1:t_train), gamma);
    y_hat(:, 1:t_flush + t_train + shift) = NaN;
end

function y_hat = fitted_once(x, W_in, W_res, shift, train, gamma)
    Z = reservoir_states(x, W_in, W_res);
    y_hat = ridge_readout(Z(:, train), x(:, train + shift), gamma) * Z;
end

function E = spectral_norm(y_hat, x, shift)
    t = find(~any(isnan(y_hat(:, 1:end-shift)), 1));
    E = norm(y_hat(:, t) - x(:, t + shift)) / norm(x(:, t + shift));
end

function E = wrapped(y_hat, x, shift)
    target = circshift(x, -shift, 2);
    t = ~any(isnan(y_hat), 1);
    E = norm(y_hat(:, t) - target(:, t), 'fro') / norm(target(:, t), 'fro');
end

function E = entry_by_entry(y_hat, x, shift)
    made = y_hat(:, 1:end-shift);
    target = x(:, 1+shift:end);
    known = ~isnan(made);
    E = norm(made(known) - target(known)) / norm(target(known));
end

function y_hat = ends_today(x, W_in, W_res, shift, t_flush, t_train, gamma)
    days = t_flush + t_train + shift:size(x, 2);
    y_hat = refitted(x, W_in, W_res, shift, days, @(t) t - t_train + 1:t, gamma);
end

function y_hat = window_too_long(x, W_in, W_res, shift, t_flush, t_train, gamma)
    days = t_flush + t_train + shift:size(x, 2);
    y_hat = refitted(x, W_in, W_res, shift, days, @(t) t - shift - t_train:t - shift, gamma);
end

function y_hat = one_day_early(x, W_in, W_res, shift, t_flush, t_train, gamma)
    days = t_flush + t_train + shift:size(x, 2);
    y_hat = refitted(x, W_in, W_res, shift, days, @(t) t - shift - (1:t_train), gamma);
end

function y_hat = sliding_unfinished(x, W_in, W_res, shift, t_flush, t_train, gamma)
    days = t_flush + t_train + shift:size(x, 2) - shift;
    y_hat = refitted(x, W_in, W_res, shift, days, @(t) t - shift - t_train + 1:t - shift, gamma);
end

function y_hat = refitted(x, W_in, W_res, shift, days, window, gamma)
    % Each of these days has its own fit, on the pairs of window(t) that exist.
    Z = reservoir_states(x, W_in, W_res);
    y_hat = zeros(size(x));
    for t = days
        s = window(t);
        s = s(s >= 1 & s + shift <= size(x, 2));
        y_hat(:, t) = ridge_readout(Z(:, s), x(:, s + shift), gamma) * Z(:, t);
    end
end

function y_hat = sorted_assets(Y, assets, mode, varargin)
    y_hat = in_mode(Y(ismember(1:size(Y, 1), assets), :), mode, varargin{:});
end

function y_hat = first_rows(Y, assets, mode, varargin)
    y_hat = in_mode(Y(1:numel(assets), :), mode, varargin{:});
end

function y_hat = counted_from_one(Y, assets, mode, varargin)
    y_hat = in_mode(Y(assets - 1, :), mode, varargin{:});
end

function y_hat = counted_from_zero(Y, assets, mode, varargin)
    y_hat = in_mode(Y(assets + 1, :), mode, varargin{:});
end

function y_hat = always_stationary(Y, assets, mode, varargin)
    y_hat = forecast_stationary(Y(assets, :), varargin{:});
end

function y_hat = in_mode(x, mode, varargin)
    if strcmp(mode, 'sliding')
        y_hat = forecast_sliding(x, varargin{:});
    else
        y_hat = forecast_stationary(x, varargin{:});
    end
end

function y_hat = late_at_a_refit(x, shift)
    y_hat = plain_network(x, shift, 61:floor(size(x, 2) / 2) - shift + 2);
end

function y_hat = unknown_targets(x, shift)
    y_hat = plain_network(x, shift, 61:floor(size(x, 2) / 2));
end

function y_hat = whole_series(x, shift)
    scale = std(x, 0, 'all');
    y_hat = scale * plain_network(x / scale, shift, 61:floor(size(x, 2) / 2) - shift);
end

function y_hat = best_unfinished(x, shift)
    y_hat = plain_network(x, shift, 61:floor(size(x, 2) / 2) - shift);
    y_hat(:, end-shift+1:end) = NaN;
end

function y_hat = plain_network(x, shift, train)
    [W_in, W_res] = make_reservoir(30, size(x, 1), 0.9, 1);
    y_hat = fitted_once(x, W_in, W_res, shift, train, 1e-3);
end
