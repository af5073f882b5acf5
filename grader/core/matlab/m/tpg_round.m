function value = tpg_round(~, x, digits)
% round(x, digits)
  value = round(x * 10^digits) / 10^digits;
end
