function outputs = tpg_barred(name)
% The grader is told at once, so that catching the error changes nothing.
  tpg_line('send', {'barred', name, tpg_places(dbstack('-completenames'))});
  outputs = tpg_line('receive');
  error('grader:barred', 'This task must be your own code.');
end
