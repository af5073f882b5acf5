function [D, I] = pdist2(X, Y, varargin)
% The distances between rows. That of Octave's package has other names for them, and loses digits.
  metric = 'euclidean';
  if ~isempty(varargin) && ~any(strcmpi(varargin{1}, {'Smallest', 'Largest'}))
    metric = lower(varargin{1});
    varargin(1) = [];
  end
  powers = struct('euclidean', 2, 'squaredeuclidean', 2, 'cityblock', 1, 'minkowski', 2);
  if strcmp(metric, 'minkowski') && ~isempty(varargin) && isnumeric(varargin{1})
    powers.minkowski = varargin{1};
    varargin(1) = [];
  end
  if columns(X) ~= columns(Y)
    error('pdist2: X and Y must have the same number of columns');
  end

  D = zeros(rows(X), rows(Y));
  if strcmp(metric, 'cosine')
    D = 1 - (X ./ vecnorm(X, 2, 2)) * (Y ./ vecnorm(Y, 2, 2))';
  elseif strcmp(metric, 'chebychev')
    for k = 1:columns(X)
      D = max(D, abs(X(:, k) - Y(:, k)'));
    end
  elseif isfield(powers, metric)
    for k = 1:columns(X)
      D += abs(X(:, k) - Y(:, k)') .^ powers.(metric);
    end
    if ~strcmp(metric, 'squaredeuclidean')
      D .^= 1 / powers.(metric);
    end
  else
    error('pdist2: the distance %s is not supported', metric);
  end

  if ~isempty(varargin)
    [D, I] = feval(merge(strcmpi(varargin{1}, 'Smallest'), 'mink', 'maxk'), D, varargin{2}, 1);
  end
end
