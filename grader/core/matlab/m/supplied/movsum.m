function [sums, counts] = movsum(A, window, varargin)
% movsum(A, k or [back forward], dim, 'Endpoints', how). Octave's own is wrong for a window of one
% entry, and refuses one that is longer than the data.
  dim = find([size(A) ~= 1, true], 1);
  if ~isempty(varargin) && isnumeric(varargin{1})
    dim = varargin{1};
    varargin(1) = [];
  end
  ends = 'shrink';
  if numel(varargin) == 2 && strcmpi(varargin{1}, 'Endpoints')
    ends = varargin{2};
  elseif ~isempty(varargin)
    error('movsum: these options are not supported');
  end
  if isscalar(window)
    window = [floor(window / 2), ceil(window / 2) - 1];
  end

  n = size(A, dim);
  kernel = ones([ones(1, dim - 1), sum(window) + 1, 1]);
  kept = repmat({':'}, 1, max(ndims(A), dim));
  kept{dim} = window(2) + (1:n);
  if strcmp(ends, 'discard')
    kept{dim} = sum(window) + 1:n;
  end
  sums = convn(double(A), kernel)(kept{:});
  counts = convn(ones(size(A)), kernel)(kept{:});
  if strcmp(ends, 'fill')
    ends = NaN;
  end
  if isnumeric(ends)
    short = counts < numel(kernel);
    sums(short) += ends * (numel(kernel) - counts(short));
    counts(:) = numel(kernel);
  end
end
