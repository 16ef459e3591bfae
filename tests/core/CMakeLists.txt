pfqi_add_test(experiment_toml pfqi_envs)
pfqi_add_test(result_file pfqi_envs SQLiteCpp)
pfqi_add_test(settings pfqi_core)
pfqi_add_test(summary pfqi_core)
