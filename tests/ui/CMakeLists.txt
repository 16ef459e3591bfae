pfqi_add_test(axis pfqi_ui)
pfqi_add_test(curves_view pfqi_ui)
pfqi_add_test(experiment_form pfqi_ui)
pfqi_add_test(results_view pfqi_ui)
