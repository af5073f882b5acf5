function tpg_session(kit, id, tasks)
% The self-check, in the student's own Matlab or Octave. Python holds the checks, and this runs
% the calls. It is written for both, so it uses nothing that only one of them has.
  start = sprintf('%s "%s"', python(), fullfile(kit, 'tp_grader_kit', 'start.py'));
  if system(start) ~= 0
    error('selfcheck:python', 'Python could not install its libraries: see above, and README.md.');
  end

  mailbox = tempname();
  mkdir(mailbox);
  fclose(fopen(fullfile(mailbox, 'questions'), 'w'));
  reader = fopen(fullfile(mailbox, 'questions'), 'r');
  writer = fopen(fullfile(mailbox, 'answers'), 'w');
  before = struct('folder', pwd, 'path', path, 'warnings', warning('off', 'all'), 'rng', rng);
  at_the_end = onCleanup(@() finish(before, mailbox, [reader, writer]));
  tpg_line('open', @() receive(reader), @(numbers) send(writer, numbers));

  command = sprintf('%s %s "%s" "%s" %d %s', start, id, kit, mailbox, pid(), strjoin(tasks, ' '));
  if ispc
    system(['start "" /b ' command]);
  else
    system([command ' > /dev/null 2>&1 &']);
  end
  while true
    message = tpg_serve();
    switch message{1}
      case 'say'
        fprintf('%s\n', native2unicode(uint8(message{2}), 'UTF-8'));
      case 'enter'
        go(native2unicode(uint8(message{2}), 'UTF-8'));
      case 'leave'
        go(before.folder);
        tpg_line('send', {'left'});
      otherwise
        return
    end
  end
end

function command = python()
  for candidate = {['"' getenv('GRADER_PYTHON') '"'], 'python3', 'python', 'py -3'}
    command = candidate{1};
    [status, ~] = system([command ' -c "import tomllib" 2>&1']);  % it came with 3.11
    if status == 0
      return
    end
  end
  error('selfcheck:python', 'The self-check needs Python 3.11 or later: see README.md.');
end

function number = pid()
  if exist('OCTAVE_VERSION', 'builtin')
    number = getpid();
  else
    number = feature('getpid');
  end
end

function go(folder)
  cd(folder);
  clear('tpg_task');  % or the last task's would be used
end

function numbers = receive(reader)
  bytes = awaited(reader, 1, 'uint32');
  numbers = awaited(reader, bytes / 8, 'double');
end

function values = awaited(reader, count, type)
  start = ftell(reader);
  values = fread(reader, count, type);
  while numel(values) < count
    pause(0.001);
    fseek(reader, start, 'bof');
    values = fread(reader, count, type);
  end
end

function send(writer, numbers)
  fwrite(writer, 8 * numel(numbers), 'uint32');
  fwrite(writer, numbers, 'double');
  fseek(writer, 0, 'eof');  % which flushes
end

function finish(before, mailbox, files)
  go(before.folder);
  path(before.path);
  rng(before.rng);
  warning(before.warnings);
  arrayfun(@fclose, files);
  fclose(fopen(fullfile(mailbox, 'closed'), 'w'));
end
