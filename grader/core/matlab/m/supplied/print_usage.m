function print_usage(name)
% Octave's own starts a program to lay out the help, which a worker may not do.
  if nargin == 0
    name = dbstack()(2).name;
  end
  error('Octave:invalid-fun-call', 'Invalid call to %s', name);
end
