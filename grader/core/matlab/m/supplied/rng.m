function before = rng(seed, varargin)
% Octave's own gives `rand` and `randn` the same state, so that their draws are not independent.
  generators = {@rand, @randn, @rande, @randg, @randp};
  states = cellfun(@(f) f('state'), generators, 'UniformOutput', false);
  before = struct('Type', 'twister', 'Seed', 0, 'State', {states});
  if nargin == 0 || strcmp(seed, 'shuffle')  % a mark must not hang on the clock
    return
  elseif ischar(seed)
    seed = 0;
  elseif isnumeric(seed) && ~(isscalar(seed) && seed >= 0 && seed < 2^32 && seed == fix(seed))
    error('rng: the seed must be an integer from 0 to 2^32 - 1');
  end
  for k = 1:numel(generators)
    if isstruct(seed)
      generators{k}('state', seed.State{k});
    else
      generators{k}('state', [double(seed); k]);
    end
  end
end
