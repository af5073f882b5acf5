function numbers = tpg_pack(value)
% A value as a column of doubles. wire.py reads it.
  if isnumeric(value) || islogical(value)
    entries = double(full(value(:)));
    if isreal(entries)
      numbers = [islogical(value); ndims(value); size(value)'; entries];
    else
      numbers = [2; ndims(value); size(value)'; real(entries); imag(entries)];
    end
  elseif ischar(value)
    numbers = [3; numel(value); double(value(:))];
  elseif iscell(value)
    items = cellfun(@tpg_pack, value(:), 'UniformOutput', false);
    numbers = vertcat(4, numel(value), items{:});
  elseif isa(value, 'function_handle')
    numbers = [5; tpg_line('lend', value)];
  elseif isa(value, 'string')
    numbers = tpg_pack(convertStringsToChars(value));
  else
    numbers = [6; tpg_pack(class(value))];
  end
end
