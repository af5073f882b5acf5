function varargout = tpg_reduce(reduce, X, varargin)
% reduce(X, ...) with what Octave 7 lacks or misreads: 'all', several dimensions, and 'omitnan'.
  omits = strcmp(varargin, 'omitnan');
  varargin(omits) = [];
  name = func2str(reduce);
  is_extreme = any(strcmp(name, {'max', 'min'}));
  at = 1 + (is_extreme || any(strcmp(name, {'std', 'var'})));  % where the dimension is given
  sides = [];
  if numel(varargin) >= at && strcmp(varargin{at}, 'all')
    varargin{at} = 1:ndims(X);
  end
  if numel(varargin) >= at && isnumeric(varargin{at}) && numel(varargin{at}) > 1
    dims = varargin{at}(:)';
    sides = [size(X), ones(1, max(dims) - ndims(X))];
    others = setdiff(1:numel(sides), dims);
    X = reshape(permute(X, [dims, others]), prod(sides(dims)), prod(sides(others)));
    sides(dims) = 1;
    varargin{at} = 1;
  end
  if any(omits) && ~is_extreme && any(isnan(X(:)))
    varargout = {without_nan(name, X, varargin{:})};
  else
    [varargout{1:max(nargout, 1)}] = reduce(X, varargin{:});
  end
  if ~isempty(sides)
    varargout = cellfun(@(value) reshape(value, sides), varargout, 'UniformOutput', false);
  end
end

function value = without_nan(name, X, varargin)
  counts = sum(~isnan(X), varargin{:});
  X(isnan(X)) = 0;
  value = sum(X, varargin{:});
  if strcmp(name, 'mean')
    value = value ./ counts;
  elseif ~strcmp(name, 'sum')
    error('%s: ''omitnan'' is not supported', name);
  end
end
