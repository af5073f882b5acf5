function count = width(A)
  count = columns(A);
end
