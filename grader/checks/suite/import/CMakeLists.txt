grader_layer(USES checks/suite)
