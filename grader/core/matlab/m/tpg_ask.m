function outputs = tpg_ask(handle, args)
% Call a function of the grader's, which may call ours before it answers.
  tpg_line('send', {'call', handle, args});
  answer = tpg_serve();
  if ~strcmp(answer{1}, 'returned')
    error('grader:raised', '%s', answer{2});
  end
  outputs = answer{2};
end
