function places = tpg_places(stack)
% The file and the line of each call, from the innermost.
  places = cell(1, min(numel(stack), 50));
  for k = 1:numel(places)
    places{k} = {stack(k).file, stack(k).line};
  end
end
