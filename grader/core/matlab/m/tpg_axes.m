function panel = tpg_axes(panel, name, args)
% One axes, after the plotting function `name`.
  replaces = {'plot', 'scatter', 'gscatter', 'contour', 'contourf', 'fplot', 'fimplicit', 'ezplot'};
  if strcmp(name, 'cla') || (any(strcmp(name, replaces)) && ~panel.hold)
    panel.markers = zeros(0, 2);
    panel.curves = {};
    panel.limits = nan(2);
  end
  limits = tpg_limits(panel);
  numbers = args(1:find([~cellfun(@isnumeric, args), true], 1) - 1);
  switch name
    case 'hold'
      panel.hold = (isempty(args) && ~panel.hold) || (~isempty(args) && ~strcmp(args{1}, 'off'));
    case {'xlim', 'ylim', 'axis'}
      panel.limits = with_limits(panel.limits, limits, name, args);
    case 'set'
      for k = find(cellfun(@(a) ischar(a) && any(strcmpi(a, {'xlim', 'ylim'})), args))
        panel.limits = with_limits(panel.limits, limits, lower(args{k}), args(k + 1));
      end
      panel.hold = strcmp(option(args, 'NextPlot', false), 'add') || panel.hold;
    case {'plot', 'line'}
      panel = with_lines(panel, args);
    case {'scatter', 'gscatter'}
      panel.markers = [panel.markers; finite([args{1}(:), args{2}(:)])];
    case {'contour', 'contourf'}
      levels = option(args, 'LevelList', false);
      if isnumeric(levels)
        numbers{end + 1} = [levels(:)', levels(end)];
      end
      panel.curves = [panel.curves, level_lines(numbers{:})];
    case 'refline'
      line = [numbers{:}];
      panel.curves{end + 1} = finite([limits(1, :)', polyval(line, limits(1, :))']);
    case 'xline'
      panel.curves{end + 1} = [args{1}(1) * [1; 1], limits(2, :)'];
    case 'yline'
      panel.curves{end + 1} = [limits(1, :)', args{1}(1) * [1; 1]];
    case {'fplot', 'fimplicit', 'ezplot'}
      panel.curves = [panel.curves, graph_of(args, limits, panel.hold)];
  end
end

function limits = with_limits(limits, now, name, args)
  rows = find(strcmp(name, 'axis') | strcmp(name, {'xlim', 'ylim'}));
  if ~isempty(args) && isnumeric(args{1})
    given = reshape(args{1}(1:2 * numel(rows)), 2, [])';
    if any(given(:, 1) >= given(:, 2))
      error('%s: the limits must increase', name);
    end
    limits(rows, :) = given;
  elseif any(strcmp(args, 'manual'))
    limits(rows, :) = now(rows, :);
  elseif any(strcmp(args, 'auto') | strcmp(args, 'tight'))
    limits(rows, :) = nan;
  end
end

function panel = with_lines(panel, args)
% plot(x1, y1, style1, x2, y2, style2, ..., name, value, ...)
  series = {};
  while ~isempty(args) && ~ischar(args{1})
    count = 1 + (numel(args) > 1 && ~ischar(args{2}));
    style = '';
    if numel(args) > count && is_a_style(args{count + 1})
      style = args{count + 1};
    end
    series(end + 1, :) = {args(1:count), style};
    args(1:count + ~isempty(style)) = [];
  end
  for k = 1:size(series, 1)
    symbols = regexprep(series{k, 2}, '-\.|black|blue|red|green|yellow|magenta|cyan|white', '-');
    has_markers = any(ismember(symbols, 'o+*.xsd^v><ph'));
    has_markers = ~strcmp(option(args, 'Marker', has_markers), 'none');
    has_line = ~strcmp(option(args, 'LineStyle', true), 'none');
    for points = columns_of(series{k, 1}{:})
      if has_markers
        panel.markers = [panel.markers; points{1}];
      end
      if has_markers || has_line
        panel.curves{end + 1} = points{1};
      end
    end
  end
end

function answer = is_a_style(text)
  words = 'black|blue|red|green|yellow|magenta|cyan|white|square|diamond|pentagram|hexagram|;.*;';
  answer = ischar(text) && all(ismember(regexprep(text, words, ''), '-:.o+*xsd^v><ph_|rgbcmykw '));
end

function value = option(args, name, is_on)
  value = 'none';
  if is_on
    value = 'some';
  end
  for k = find(cellfun(@(a) ischar(a) && strcmpi(a, name), args(1:end - 1)))
    value = args{k + 1};
  end
end

function lines = columns_of(x, y)
  if nargin == 1
    y = x;
    x = 1:size(y, 1 + isrow(y));
  end
  if isvector(x) && size(y, 1) ~= numel(x)
    y = y.';
  elseif isvector(y) && size(x, 1) ~= numel(y)
    x = x.';
  end
  if isvector(x) && size(y, 1) == numel(x)
    x = x(:);
  elseif isvector(y) && size(x, 1) == numel(y)
    y = y(:);
  end
  lines = {};
  if ~isempty(x) || ~isempty(y)
    if size(x, 1) ~= size(y, 1)
      error('plot: vectors must be the same length');
    end
    for k = 1:max(size(x, 2), size(y, 2))
      lines{k} = finite([x(:, min(k, end)), y(:, min(k, end))]);
    end
  end
end

function curves = level_lines(varargin)
  if nargin > 2 && ~isvector(varargin{1})
    varargin(1:2) = {varargin{1}(1, :), varargin{2}(:, 1)'};
  end
  varargin = cellfun(@double, varargin, 'UniformOutput', false);
  pieces = contourc(varargin{:});
  curves = {};
  while ~isempty(pieces)
    curves{end + 1} = pieces(:, 2:1 + pieces(2, 1))';
    pieces(:, 1:1 + pieces(2, 1)) = [];
  end
end

function curves = graph_of(args, limits, is_held)
  if numel(args) > 1 && isnumeric(args{2})
    limits = reshape(args{2}([1, 2, end - 1, end]), 2, 2)';
  elseif ~is_held
    limits = [-5 5; -5 5];
  end
  x = linspace(limits(1, 1), limits(1, 2), 41);
  if nargin(args{1}) == 1
    curves = {finite([x', arrayfun(args{1}, x')])};
  else
    [u, v] = meshgrid(x, linspace(limits(2, 1), limits(2, 2), 41));
    curves = level_lines(u, v, arrayfun(args{1}, u, v), [0 0]);
  end
end

function points = finite(points)
  points = double(real(points(all(isfinite(points), 2), :)));
end
