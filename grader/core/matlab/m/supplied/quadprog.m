function [x, value, flag, output, lambda] = quadprog(H, f, varargin)
% quadprog(H, f, A, b, Aeq, beq, lb, ub): minimise x'Hx/2 + f'x, for a semidefinite H.
% By Mehrotra's interior-point method, as in Matlab. That of Octave's optim package is an
% active-set method, which stops at 200 iterations, short of the optimum of an SVM.
  given = [varargin, cell(1, 6)];
  [A, b, E, e, lb, ub] = given{1:6};
  n = max(numel(f), rows(H));
  H = filled(full(H + H') / 2, n, n);
  f = filled(f(:), n, 1);
  A = filled(A, 0, n);
  E = filled(full(E), 0, n);
  lb = [lb(:); -inf(n - numel(lb), 1)];
  ub = [ub(:); inf(n - numel(ub), 1)];
  if columns(A) ~= n || columns(E) ~= n || numel(b) ~= rows(A) || numel(e) ~= rows(E)
    error('quadprog: the sizes of the constraints do not match');
  end

  % All the inequalities, as G x + s = h with s >= 0.
  G = [sparse(A); -speye(n); speye(n)];
  h = [b(:); -lb; ub];
  is_finite = isfinite(h);
  [x, nu, z, flag, count] = solve(H, f, G(is_finite, :), h(is_finite), E, e(:));

  value = x' * H * x / 2 + f' * x;
  output = struct('iterations', count, 'algorithm', 'interior-point-convex');
  prices = zeros(size(h));
  prices(is_finite) = z;
  prices = mat2cell(prices, [rows(A), n, n]);
  lambda = struct('ineqlin', prices{1}, 'eqlin', nu, 'lower', prices{2}, 'upper', prices{3});
end

function A = filled(A, height, width)
  if isempty(A)
    A = zeros(height, width);
  end
end

function [x, nu, z, flag, count] = solve(H, f, G, h, E, e)
  [m, n] = size(G);
  x = zeros(n, 1);
  nu = zeros(rows(E), 1);
  s = max(abs(h), 1);
  z = ones(m, 1);
  best = {inf, x, nu, z};
  for count = 1:200
    dual = H * x + f + G' * z + E' * nu;
    slack = G * x + s - h;
    equal = E * x - e;
    faults = [norm(dual, inf) / (1 + norm([f; abs(H) * abs(x)], inf)), ...
              norm([slack; equal], inf) / (1 + norm([s; e; x], inf)), ...
              s' * z / max(abs(x' * H * x / 2 + f' * x), 1e-3)];
    if max(faults) < best{1} && all(isfinite(faults))
      best = {max(faults), x, nu, z};
    end
    if best{1} < 1e-11 || ~(max(faults) < 1e6 * best{1} || best{1} > 1e-7) || any(isnan(faults))
      break
    end
    K = [H + G' * spdiags(z ./ s, 0, m, m) * G, E'; E, zeros(rows(E))];
    K = full(K) + 1e-13 * diag([ones(n, 1) * max(norm(H, inf), 1); -ones(rows(E), 1)]);
    [L, U, P] = lu(K);
    aim = zeros(m, 1);
    for pass = 1:2  % the predictor, then the corrector
      rest = (aim - s .* z + z .* slack) ./ s;
      step = U \ (L \ (P * [-dual - G' * rest; -equal]));
      ds = -slack - G * step(1:n);
      dz = (aim - s .* z - z .* ds) ./ s;
      reach = 1 / max([1; -ds ./ s / 0.995; -dz ./ z / 0.995]);
      aim = ((s + reach * ds)' * (z + reach * dz) / (s' * z))^3 * (s' * z) / m - reach * ds .* dz;
    end
    x = x + reach * step(1:n);
    nu = nu + reach * step(n + 1:end, 1);
    s = s + reach * ds;
    z = z + reach * dz;
  end
  [fault, x, nu, z] = best{:};
  flag = merge(fault < 1e-6, 1, -2);
end
