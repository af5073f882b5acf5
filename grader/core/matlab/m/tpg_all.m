function varargout = tpg_all(reduce, X, varargin)
% reduce(X, ..., 'all')
  [varargout{1:max(nargout, 1)}] = reduce(X(:), varargin{1:end - 1}, 1);
end
