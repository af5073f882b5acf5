function options = optimoptions(solver, varargin)
% The options of `optimset`, under the names that Matlab now gives them.
  older = struct('MaxIterations', 'MaxIter', 'MaxFunctionEvaluations', 'MaxFunEvals', ...
                 'OptimalityTolerance', 'TolFun', 'FunctionTolerance', 'TolFun', ...
                 'StepTolerance', 'TolX', 'ConstraintTolerance', 'TolCon', ...
                 'SpecifyObjectiveGradient', 'GradObj');
  options = struct();
  if isstruct(solver)
    options = solver;
  end
  for k = 1:2:numel(varargin)
    [name, value] = varargin{k:k + 1};
    if islogical(value)
      value = merge(value, 'on', 'off');
    end
    if isfield(older, name)
      name = older.(name);
    end
    if ~strcmp(name, 'Algorithm')
      options.(name) = value;
    end
  end
end
