function value = tpg_divisor(value, operator)
% Where solving is barred, one may still divide by a number, or by those of a diagonal.
  if numel(value) > 1 && ~(size(value, 1) == size(value, 2) && isdiag(value))
    tpg_barred(operator);
  end
end
