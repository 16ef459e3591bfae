pfqi_add_test(classic_control pfqi_envs)
pfqi_add_test(task_contract pfqi_envs)
pfqi_add_test(physics pfqi_envs)
pfqi_add_test(trading pfqi_envs)
