function status = fclose(file)
% `fclose all` would close the line to the grader too.
  status = 0;
  if ~ischar(file)
    status = builtin('fclose', file);
  end
end
