% Right answers to td7 in Matlab, written from the statement alone.
logarithm_base = 'e';

function risks = empirical_risks(H, y)
    risks = mean(H ~= y', 2);
end

function h = risk_minimiser(H, y)
    [~, h] = min(empirical_risks(H, y));
end

function risks = true_risks(H, mass, eta)
    risks = (H == -1) * (mass .* eta) + (H == 1) * (mass .* (1 - eta));
end

function [best, chosen, bound] = risk_bounds(R, R_emp)
    best = min(R);
    chosen = R(R_emp == min(R_emp));
    bound = best + 2 * norm(R - R_emp, Inf);
end

function bound = hoeffding_bound(n, eps, a, b)
    bound = 2 * exp(-2 * n * eps^2 / (b - a)^2);
end

function epsilon = pac_epsilon(size, n, delta, largest_loss)
    epsilon = largest_loss * sqrt(log(2 * size / delta) / (2 * n));
end

function n = pac_sample_size(size, eps, delta)
    n = ceil(log(2 * size / delta) / (2 * eps^2));
end

function gaps = fluctuations(H, mass, eta, n, runs, seed)
    % An outcome is a point with a label: first those labelled +1, then those labelled -1.
    rng(seed);
    chances = [mass .* eta; mass .* (1 - eta)];
    outcomes = 1 + sum(rand(n * runs, 1) > cumsum(chances(1:end-1))', 2);
    run = repelem(1:runs, n)';
    shares = accumarray([outcomes, run], 1, [numel(chances), runs]) / n;
    gaps = max(abs([H == -1, H == 1] * (shares - chances)), [], 1);
end

function share = coverage(gaps, size, n, delta)
    share = mean(gaps <= pac_epsilon(size, n, delta, 1));
end

function H = linear_class(X, levels)
    grids = cell(1, size(X, 1) + 1);
    [grids{:}] = ndgrid(levels);
    parameters = cell2mat(cellfun(@(G) G(:), grids, 'UniformOutput', false));
    H = 2 * (parameters(:, 1:end-1) * X >= parameters(:, end)) - 1;
end

function epsilon = quantised_epsilon(d, N, n, delta)
    epsilon = sqrt(((d + 1) * log(N) + log(2 / delta)) / (2 * n));
end

function labels = nearest_neighbour(X_train, y_train, X_new)
    [~, nearest] = min(pdist2(X_new', X_train'), [], 2);
    labels = y_train(nearest);
end

function [test_error, epsilon] = held_out_error(y_hat, y, delta)
    test_error = mean(y_hat ~= y);
    epsilon = pac_epsilon(1, numel(y), delta, 1);
end

function area = auc(scores, y)
    area = (1 + mean(sign(scores(y == 1) - scores(y == -1)'), 'all')) / 2;
end

function [public_error, private_error] = winner_errors(H, y, n_public)
    wrong = H ~= y';
    [public_error, winner] = min(mean(wrong(:, 1:n_public), 2));
    private_error = mean(wrong(winner, n_public + 1:end));
end

function expectation = expected_best_error(k, n, risk)
    expectation = mean((1 - binocdf(0:n - 1, n, risk)).^k);
end
