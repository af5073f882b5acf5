function [value, next] = tpg_unpack(numbers, at)
% The value that starts at numbers(at), and where the next one does. wire.py writes them.
  kind = numbers(at);
  count = numbers(at + 1);
  next = at + 2;
  if kind <= 2
    sides = numbers(next:next + count - 1)';
    first = next + count;
    next = first + prod(sides);
    value = reshape(numbers(first:next - 1), sides);
    if kind == 1
      value = logical(value);
    elseif kind == 2
      value = complex(value, reshape(numbers(next:next + numel(value) - 1), sides));
      next = next + numel(value);
    end
  elseif kind == 3
    value = char(numbers(next:next + count - 1)');
    next = next + count;
  elseif kind == 4
    value = cell(1, count);
    for k = 1:count
      [value{k}, next] = tpg_unpack(numbers, next);
    end
  elseif kind == 5
    value = @(varargin) tpg_callback(count, varargin);
  else
    [file, next] = tpg_unpack(numbers, at + 1);
    value = file{1};
    id = fopen(value, 'w');
    fwrite(id, file{2}, 'uint8');
    fclose(id);
  end
end
