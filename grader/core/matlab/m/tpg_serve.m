function message = tpg_serve()
% Answer the grader's calls, until it says something else.
  while true
    message = tpg_line('receive');
    switch message{1}
      case 'call'
        tpg_line('send', answer(message{2:4}));
      case 'load'
        tpg_line('begin');
        tpg_line('send', {'loaded', prepare(message{2})});
      otherwise
        return
    end
  end
end

function reply = answer(handle, count, args)
% A count of 0 asks for what is drawn.
  try
    f = tpg_line('lent', handle);
    declared = -1;
    if isempty(f)
      f = tpg_task();
      declared = nargout(f);
    end
    if count == 0
      tpg_graphics(true, 'begin', 0, {});
      feval(f, args{:});
      outputs = tpg_graphics(true, 'read', 0, {});
    elseif declared == 0
      feval(f, args{:});
      outputs = {};
    else
      outputs = cell(1, min([count, declared(declared > 0)]));
      [outputs{:}] = feval(f, args{:});
    end
    refuse_the_huge(outputs);
    reply = {'returned', outputs};
  catch failure
    reply = {'raised', failure.message, tpg_places(failure.stack)};
  end
end

function refuse_the_huge(outputs)
  for k = find(cellfun(@numel, outputs) > 2e6)
    error('The result is too large: its size is %s.', mat2str(size(outputs{k})));
  end
end

function borrowed = prepare(names)
% The names that come from a package. One is slow to load, so that waits until a name is missing.
  borrowed = {};
  if exist('OCTAVE_VERSION', 'builtin')
    supplied = fullfile(fileparts(mfilename('fullpath')), 'supplied');
    addpath(supplied);
    for package = {'statistics', 'optim'}
      names = names(~cellfun(@exist, names));
      if ~isempty(names) && provides(package{1}, names)
        pkg('load', package{1});
        addpath(supplied);
        borrowed = [borrowed, names(cellfun(@exist, names) > 0)];
      end
    end
  end
  rng(0);
end

function found = provides(package, names)
  about = pkg('list', package);
  found = false;
  if ~isempty(about)
    patterns = [strcat(about{1}.dir, '/', names, '.m'), strcat(about{1}.dir, '/*/', names, '.m')];
    found = ~isempty(glob(patterns));
  end
end
