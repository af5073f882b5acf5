function drawn = randsample(population, k, replace = false, weights = [])
% That of Octave's package returns a row where Matlab's returns a column.
  if isscalar(population)
    population = (1:population)';
  end
  n = numel(population);
  if ~isempty(weights) && replace
    drawn = 1 + lookup(cumsum(weights(1:end - 1)) / sum(weights), rand(k, 1));
  elseif ~isempty(weights)
    error('randsample: weights need replacement');
  elseif replace
    drawn = randi(n, k, 1);
  else
    drawn = randperm(n, k)';
  end
  drawn = population(drawn);
end
