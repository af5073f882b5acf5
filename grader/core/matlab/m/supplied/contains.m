function found = contains(text, pattern)
% Whether each text holds one of the patterns.
  patterns = cellstr(pattern);
  found = cellfun(@(one) any(cellfun(@(p) any(strfind(one, p)), patterns)), cellstr(text));
end
