function [N, C, S] = normalize(A, varargin)
% (A - C) ./ S along a dimension, by one of the common methods.
  dim = find([size(A) ~= 1, true], 1);
  if ~isempty(varargin) && isnumeric(varargin{1})
    dim = varargin{1};
    varargin(1) = [];
  end
  method = 'zscore';
  if ~isempty(varargin)
    method = lower(varargin{1});
  end
  is_a_norm = strcmp(method, 'norm') && all(cellfun(@isnumeric, varargin(2:end)));
  if numel(varargin) > 1 + is_a_norm || any(isnan(A(:)))
    error('normalize: NaN and further options are not supported');
  end

  C = 0;
  S = 1;
  switch method
    case 'zscore'
      C = mean(A, dim);
      S = std(A, 0, dim);
    case 'center'
      C = mean(A, dim);
    case 'scale'
      S = std(A, 0, dim);
    case 'norm'
      powers = [2, varargin{2:end}];
      S = vecnorm(A, powers(end), dim);
    otherwise
      error('normalize: the method %s is not supported', method);
  end
  N = (A - C) ./ S;
end
