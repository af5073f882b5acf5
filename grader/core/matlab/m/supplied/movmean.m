function means = movmean(varargin)
% With the arguments of movsum.
  [sums, counts] = movsum(varargin{:});
  means = sums ./ counts;
end
