% Right answers to td5 in Matlab, written from the statement alone.
monomial_count = nchoosek(2 + 4, 4);

function Phi = toy_features(X, name)
    if strcmp(name, 'rings')
        Phi = X.^2;
    else
        Phi = sin([1; 3] .* X);
    end
end

function Phi = monomial_features(X, degree)
    p = size(X, 1);
    powers = dec2base(0:(degree + 1)^p - 1, degree + 1, p) - '0';
    powers = powers(sum(powers, 2) <= degree, :);
    Phi = prod(permute(X, [3, 2, 1]) .^ permute(powers, [1, 3, 2]), 3);
end

function Phi = quadratic_features(X, c)
    X(end + 1, :) = sqrt(c);
    [i, j] = ndgrid(1:size(X, 1));
    Phi = X(i(:), :) .* X(j(:), :);
end

function K = gaussian_kernel(X, Z, sigma)
    K = exp(-pdist2(X', Z', 'squaredeuclidean') / (2 * sigma^2));
end

function K = polynomial_kernel(X, Z, coefficients)
    K = polyval(flip(coefficients), X' * Z);
end

function K = laplacian_kernel(X, Z, sigma)
    K = exp(-pdist2(X', Z', 'cityblock') / sigma);
end

function K = cauchy_kernel(X, Z, sigma)
    gaps = permute(X, [2, 3, 1]) - permute(Z, [3, 2, 1]);
    K = 1 ./ prod(1 + (gaps / sigma).^2, 3);
end

function answer = is_mercer(K)
    answer = issymmetric(K) && min(eig(K)) > -1e-6;
end

function Phi = mercer_features(K)
    [V, D] = eig((K + K') / 2);
    Phi = sqrt(max(D, 0)) * V';
end

function g = decision_values(K_new, beta, b)
    g = K_new' * beta + b;
end

function [beta, b] = kernel_svm(K, y, gamma)
    n = numel(y);
    options = optimoptions('quadprog', 'Display', 'off');
    [alpha, ~, ~, ~, lambda] = quadprog((y * y') .* K, -ones(n, 1), [], [], y', 0, ...
                                        zeros(n, 1), gamma * ones(n, 1), [], options);
    beta = alpha .* y;
    b = lambda.eqlin;
end

function [beta, b] = kernel_lssvm(K, y, gamma)
    n = numel(y);
    solution = [K + eye(n) / gamma, ones(n, 1); ones(1, n), 0] \ [y; 0];
    beta = solution(1:n);
    b = solution(end);
end

function beta = kernel_logistic(K, y, gamma)
    % Newton's method, with steps halved until the objective falls.
    n = numel(y);
    objective = @(beta) beta' * K * beta / 2 + gamma * sum(log1p(exp(-y .* (K * beta))));
    beta = zeros(n, 1);
    for iteration = 1:50
        s = 1 ./ (1 + exp(y .* (K * beta)));
        step = (eye(n) + gamma * s .* (1 - s) .* K) \ (beta - gamma * y .* s);
        if norm(K * step) <= 1e-6 * norm(K * beta)
            break
        end
        while objective(beta - step) > objective(beta)
            step = step / 2;
        end
        beta = beta - step;
    end
end

function [train_errors, test_errors] = error_curves(X_train, y_train, X_test, y_test, sigmas, gamma)
    [train_errors, test_errors] = deal(zeros(size(sigmas)));
    for i = 1:numel(sigmas)
        kernel = @(Z) gaussian_kernel(X_train, Z, sigmas(i));
        [beta, b] = kernel_lssvm(kernel(X_train), y_train, gamma);
        train_errors(i) = mean(sign(decision_values(kernel(X_train), beta, b)) ~= y_train);
        test_errors(i) = mean(sign(decision_values(kernel(X_test), beta, b)) ~= y_test);
    end
end

function Omega = draw_frequencies(name, p, N, sigma, seed)
    rng(seed);
    switch name
        case 'gaussian'
            Omega = randn(p, N);
        case 'laplacian'
            Omega = tan(pi * (rand(p, N) - 0.5));
        case 'cauchy'
            Omega = log(rand(p, N)) .* sign(randn(p, N));
    end
    Omega = Omega / sigma;
end

function Phi = fourier_features(X, Omega)
    Phi = [cos(Omega' * X); sin(Omega' * X)] / sqrt(size(Omega, 2));
end

function errors = approximation_errors(X, Omega, sigma, sizes)
    K = gaussian_kernel(X, X, sigma);
    errors = [];
    for N = sizes
        Phi = fourier_features(X, Omega(:, 1:N));
        errors(end + 1) = norm(Phi' * Phi - K, 'fro');
    end
end

function errors = predicted_errors(X, sigma, sizes)
    errors = sqrt(sum((1 - gaussian_kernel(X, X, sigma).^2).^2, 'all') ./ (2 * sizes));
end

function scores = fourier_lssvm(X_train, y_train, X_test, Omega, gamma)
    Phi = fourier_features(X_train, Omega);
    [beta, b] = kernel_lssvm(Phi' * Phi, y_train, gamma);
    scores = (Phi * beta)' * fourier_features(X_test, Omega) + b;
end

function twins = gaussian_twins(X, y, G)
    twins = zeros(size(X));
    for label = [-1, 1]
        members = y == label;
        [U, S] = svd(cov(X(:, members)'));
        twins(:, members) = mean(X(:, members), 2) + U * sqrt(S) * U' * G(:, members);
    end
end

function [real_error, twin_error] = twin_errors(X, y, G, n_train, sigma, gamma)
    train = 1:n_train;
    test = n_train + 1:numel(y);
    T = gaussian_twins(X, y, G);
    [~, real_error] = error_curves(X(:, train), y(train), X(:, test), y(test), sigma, gamma);
    [~, twin_error] = error_curves(T(:, train), y(train), T(:, test), y(test), sigma, gamma);
end
