function [values, positions] = mink(A, k, dim)
% The k smallest entries along a dimension, ties in their order.
  if nargin < 3
    dim = find([size(A) ~= 1, true], 1);
  end
  [values, positions] = sort(A, dim, 'ascend');
  kept = repmat({':'}, 1, max(ndims(A), dim));
  kept{dim} = 1:min(k, size(A, dim));
  values = values(kept{:});
  positions = positions(kept{:});
end
