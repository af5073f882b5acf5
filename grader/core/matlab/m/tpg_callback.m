function varargout = tpg_callback(handle, args)
% What a function handle of the grader's runs.
  varargout = tpg_ask(handle, args);
end
