function tpg_worker()
% A worker's whole life. Its standard streams are the line to the grader, until they are moved
% where neither `disp` nor `input` can reach them.
  reader = fopen('/dev/null', 'r');
  writer = fopen('/dev/null', 'w');
  dup2(stdin, reader);
  dup2(stdout, writer);
  dup2(fopen('/dev/null', 'r'), stdin);
  dup2(fopen('/dev/null', 'w'), stdout);
  crash_dumps_octave_core(false);
  missing_function_hook('');  % it would start a program
  warning('off', 'all');
  tpg_line('open', @() receive(reader), @(numbers) send(writer, numbers));
  addpath(pwd);
  tpg_serve();
end

function numbers = receive(reader)
  bytes = fread(reader, 1, 'uint32');
  if isempty(bytes)
    exit();
  end
  numbers = fread(reader, bytes / 8, 'double');
end

function send(writer, numbers)
  fwrite(writer, 8 * numel(numbers), 'uint32');
  fwrite(writer, numbers, 'double');
  fflush(writer);
end
