function x = lsqminnorm(A, b, varargin)
% The least-squares solution of the least norm.
  x = pinv(full(A), varargin{:}) * b;
end
