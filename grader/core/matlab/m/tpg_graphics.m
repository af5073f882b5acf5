function outputs = tpg_graphics(is_read, name, count, args)
% In place of the plotting function `name`. Only a task that draws has its axes kept.
% A handle is a struct, so that `h.LineWidth = 2` does no harm.
  persistent panels current shown
  if isempty(panels) || strcmp(name, 'begin')
    panels = blank(1, '');
    current = 1;
    shown = 1;
  end
  target = current;
  if ~isempty(args) && isstruct(args{1}) && isfield(args{1}, 'panel')
    target = args{1}(1).panel;
    args(1) = [];
  end
  switch name
    case 'read'
      outputs = read(panels, shown);
      return
    case 'figure'
      if is_read && (isempty(args) || ischar(args{1})) && target == current
        shown = max([panels.figure]) + 1;
      elseif ~isempty(args) && isnumeric(args{1})
        shown = args{1};
      end
      [panels, current] = panel_of(panels, shown, '');
      target = current;
    case {'subplot', 'nexttile'}
      if is_read
        tile = sprintf('%g ', args{cellfun(@isnumeric, args)}, numel(panels) * isempty(args));
        [panels, current] = panel_of(panels, shown, tile);
        target = current;
      end
    case 'axes'
      current = target;
    case 'clf'
      for k = find([panels.figure] == shown)
        panels(k) = blank(shown, panels(k).tile);
      end
    otherwise
      if is_read
        panels(target) = tpg_axes(panels(target), name, args);
      end
  end
  outputs = returned(panels(target), target, name, count, args);
end

function panel = blank(number, tile)
  panel = struct('figure', number, 'tile', tile, 'hold', false, 'limits', nan(2), ...
                 'markers', zeros(0, 2), 'curves', {{}});
end

function [panels, index] = panel_of(panels, number, tile)
  index = find([panels.figure] == number & strcmp({panels.tile}, tile), 1);
  if isempty(index)
    panels(end + 1) = blank(number, tile);
    index = numel(panels);
  end
end

function outputs = returned(panel, index, name, count, args)
  limits = tpg_limits(panel);
  handle = struct('panel', index, 'XLim', limits(1, :), 'YLim', limits(2, :));
  if strcmp(name, 'get') && ~isempty(args) && ischar(args{end})
    name = lower(args{end});
  end
  switch name
    case 'xlim'
      handle = limits(1, :);
    case 'ylim'
      handle = limits(2, :);
    case 'axis'
      handle = [limits(1, :), limits(2, :)];
    case 'gscatter'
      handle = repmat(handle, numel(unique(args{3})), 1);
    case 'ishold'
      handle = panel.hold;
  end
  outputs = repmat({handle}, 1, count);
  if count == 0 && any(strcmp(name, {'gca', 'gcf', 'xlim', 'ylim', 'axis', 'ishold'}))
    outputs = {handle};
  end
end

function outputs = read(panels, shown)
% For each axes of the current figure, its markers in view and its curves.
  outputs = {};
  for panel = panels([panels.figure] == shown)
    if ~isempty(panel.markers) || ~isempty(panel.curves)
      limits = tpg_limits(panel);
      reach = 0.6 * (limits(:, 2) - limits(:, 1))';  % a marker just past the edge still counts
      in_view = all(abs(panel.markers - mean(limits, 2)') <= reach, 2);
      outputs{end + 1} = {panel.markers(in_view, :), panel.curves};
    end
  end
end
