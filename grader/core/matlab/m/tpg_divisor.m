function value = tpg_divisor(value, operator)
% Where solving is barred, one may still divide by a number.
  if numel(value) > 1
    tpg_barred(operator);
  end
end
