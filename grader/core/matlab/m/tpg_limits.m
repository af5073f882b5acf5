function limits = tpg_limits(panel)
% A row for x and one for y: those that were set, or else a little more than the data.
  points = vertcat(panel.markers, panel.curves{:});
  if isempty(points)
    limits = [0 1; 0 1];
  else
    spread = max(points, [], 1) - min(points, [], 1);
    margin = 0.05 * spread + (spread == 0);
    limits = [min(points, [], 1) - margin; max(points, [], 1) + margin]';
  end
  is_set = isfinite(panel.limits);
  limits(is_set) = panel.limits(is_set);
end
