% Right answers to td3 in Matlab, written from the statement alone.
resampled_share = 0.63;
symmetric_distances = {'frobenius', 'fisher'};
invariant_distances = {'fisher', 'kl'};

function labels = knn_classify(X, y, X_test, k)
    labels = mode(nearest_values(pdist2(X', X_test'), y, k), 1);
end

function values = knn_regress(X, y, X_test, k)
    values = mean(nearest_values(pdist2(X', X_test'), y, k), 1);
end

function values = nearest_values(D, y, k)
    % The y of the k least entries in each column of D.
    [~, nearest] = mink(D, k, 1);
    values = reshape(y(nearest), size(nearest));
end

function X = sphere_points(p, n, radius)
    X = randn(p, n);
    X = radius * X ./ vecnorm(X);
end

function accuracy = spheres_accuracy(p, n, r1, r2, trials)
    % Page t holds the samples of trial t.
    points = reshape(sphere_points(p, trials, r1), p, 1, trials);
    samples = @(r) reshape(sphere_points(p, n / 2 * trials, r), p, n / 2, trials);
    least = @(r) min(sum((samples(r) - points).^2, 1), [], 2);
    accuracy = nnz(least(r1) < least(r2)) / trials;
end

function [j, t] = best_split(X, y)
    [p, n] = size(X);
    [sorted, order] = sort(X, 2);
    members = reshape(y(order), p, n) == reshape(unique(y), 1, 1, []);
    left = cumsum(members(:, 1:end-1, :), 2);
    right = sum(members, 2) - left;
    cost = n - sum(left.^2, 3) ./ (1:n - 1) - sum(right.^2, 3) ./ (n - 1:-1:1);
    cost(diff(sorted, 1, 2) == 0) = Inf;
    [~, best] = min(cost(:));
    [j, i] = ind2sub(size(cost), best);
    t = (sorted(j, i) + sorted(j, i + 1)) / 2;
end

function labels = tree_predict(X, y, X_test, depth)
    labels = zeros(size(X_test, 2), 1);
    if isempty(labels) || all(y == y(1))
        labels(:) = y(1);
    elseif depth == 0 || all(X == X(:, 1), 'all')
        labels(:) = mode(y);
    else
        [j, t] = best_split(X, y);
        left = X(j, :) <= t;
        goes = X_test(j, :) <= t;
        labels(goes) = tree_predict(X(:, left), y(left), X_test(:, goes), depth - 1);
        labels(~goes) = tree_predict(X(:, ~left), y(~left), X_test(:, ~goes), depth - 1);
    end
end

function [X_star, y_star] = bootstrap(X, y)
    drawn = randi(numel(y), numel(y), 1);
    X_star = X(:, drawn);
    y_star = y(drawn);
end

function labels = bagging(learner, X, y, X_test, m)
    votes = zeros(size(X_test, 2), m);
    for r = 1:m
        [X_star, y_star] = bootstrap(X, y);
        votes(:, r) = learner(X_star, y_star, X_test);
    end
    labels = mode(votes, 2);
end

function labels = forest_predict(X, y, X_test, depth, m)
    labels = bagging(@(A, b, Z) tree_predict(A, b, Z, depth), X, y, X_test, m);
end

function L = log_joint(X, priors, means, covariances)
    % L(i, j) is the logarithm of priors(i) times the density of class i at X(:, j).
    [p, n] = size(X);
    L = zeros(numel(priors), n);
    for i = 1:numel(priors)
        R = chol(covariances(:, :, i));
        white = R' \ (X - means(:, i));
        L(i, :) = log(priors(i)) - sum(white.^2, 1) / 2 - sum(log(diag(R))) - p / 2 * log(2 * pi);
    end
end

function density = mixture_density(X, priors, means, covariances)
    density = sum(exp(log_joint(X, priors, means, covariances)), 1);
end

function P = bayes_posterior(X, priors, means, covariances)
    L = log_joint(X, priors, means, covariances);
    P = exp(L - max(L));
    P = P ./ sum(P);
end

function [A, b, c] = quadratic_boundary(priors, means, covariances)
    A = (inv(covariances(:, :, 2)) - inv(covariances(:, :, 1))) / 2;
    b = covariances(:, :, 1) \ means(:, 1) - covariances(:, :, 2) \ means(:, 2);
    c = -diff(log_joint(zeros(size(b)), priors, means, covariances));
end

function [b, c] = linear_boundary(priors, means, C)
    b = C \ (means(:, 1) - means(:, 2));
    c = log(priors(1) / priors(2)) - b' * mean(means, 2);
end

function [priors, means, covariances] = class_moments(X, y)
    priors = accumarray(y + 1, 1) / numel(y);
    for i = numel(priors):-1:1
        means(:, i) = mean(X(:, y == i - 1), 2);
        covariances(:, :, i) = cov(X(:, y == i - 1)');
    end
end

function P = qda_posterior(X, y, X_test)
    [priors, means, covariances] = class_moments(X, y);
    P = bayes_posterior(X_test, priors, means, covariances);
end

function P = lda_posterior(X, y, X_test)
    [priors, means] = class_moments(X, y);
    K = numel(priors);
    centred = X - means(:, y + 1);
    C = centred * centred' / (numel(y) - K);
    P = bayes_posterior(X_test, priors, means, repmat(C, 1, 1, K));
end

function C = empirical_covariance(X)
    C = X * X' / size(X, 2);
end

function [smallest, largest] = marchenko_pastur_edges(p, n)
    smallest = max(0, 1 - sqrt(p / n))^2;
    largest = (1 + sqrt(p / n))^2;
end

function C = toeplitz_covariance(p, alpha)
    C = toeplitz(alpha .^ (0:p - 1));
end

function C = wishart_covariance(p, q)
    C = empirical_covariance(randn(p, q));
end

function [X, y] = sample_mixture(n, priors, means, covariances)
    y = sum(rand(n, 1) > cumsum(priors(1:end-1))', 2);
    X = zeros(size(means, 1), n);
    for i = 1:numel(priors)
        [U, S] = svd(covariances(:, :, i));
        members = y == i - 1;
        X(:, members) = means(:, i) + U * sqrt(S) * randn(size(X, 1), nnz(members));
    end
end

function d = covariance_distance(A, B, name)
    switch name
        case 'frobenius'
            d = norm(A - B, 'fro');
        case 'fisher'
            d = norm(log(eig(B, A)));
        case 'kl'
            lambda = eig(B, A);
            d = sum(lambda - 1 - log(lambda));
    end
end

function labels = knn_covariances(series, y, series_test, k, name)
    summarise = @(S) cellfun(@empirical_covariance, num2cell(S, [1, 2]), 'UniformOutput', false);
    train = summarise(series);
    test = summarise(series_test);
    D = zeros(numel(train), numel(test));
    for j = 1:numel(test)
        D(:, j) = cellfun(@(C) covariance_distance(test{j}, C, name), train(:));
    end
    labels = mode(nearest_values(D, y, k), 1);
end
