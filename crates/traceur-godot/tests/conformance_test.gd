extends TestCase


func test_the_world_passes_the_conformance_suite() -> void:
	var suite: TraceurConformance = TraceurConformance.start(self)
	while suite.serve():
		await ticks(1)
	check(suite.passed, suite.report)
	print(suite.report.get_slice("\n", suite.report.count("\n")))
	var usual: float = ProjectSettings.get_setting("physics/3d/default_gravity")
	PhysicsServer3D.area_set_param(get_world_3d().space, PhysicsServer3D.AREA_PARAM_GRAVITY, usual)
