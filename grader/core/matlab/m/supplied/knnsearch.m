function [positions, distances] = knnsearch(X, Y, varargin)
% For each row of Y, the nearest rows of X, ties in their order.
  options = struct('k', 1, 'distance', 'euclidean');
  for at = 1:2:numel(varargin)
    if ~isfield(options, lower(varargin{at}))
      error('knnsearch: the option %s is not supported', varargin{at});
    end
    options.(lower(varargin{at})) = varargin{at + 1};
  end
  [distances, positions] = mink(pdist2(Y, X, options.distance), options.k, 2);
end
