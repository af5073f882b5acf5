function count = height(A)
  count = rows(A);
end
