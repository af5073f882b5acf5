function answer = tpg_line(action, first, second)
% The line to the grader, and the function handles that have been lent over it.
  persistent receive send lent
  answer = [];
  switch action
    case 'send'
      send(tpg_pack(first));
    case 'receive'
      answer = tpg_unpack(receive(), 1);
    case 'lend'
      lent{end + 1} = first;
      answer = numel(lent) - 1;
    case 'lent'
      answer = lent{first + 1};
    case 'begin'
      lent = {[]};  % the number 0 is kept for the task
    case 'open'
      mlock();  % or a student's `clear all` would cut it
      receive = first;
      send = second;
  end
end
