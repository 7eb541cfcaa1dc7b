extends TestCase
## Rigid bodies on hinges.


func test_a_hinged_body_is_walked_through_without_a_stop() -> void:
	for side: float in [-0.5, 0.5]:
		add_floor()
		var door: RigidBody3D = RigidBody3D.new()
		door.mass = 25.0
		add_box(Vector3(0.05, 2, 1), Vector3(3, 1.05, 0), door)
		var hinge: HingeJoint3D = HingeJoint3D.new()
		hinge.position = Vector3(3, 1.05, side)
		hinge.rotation.x = PI / 2.0
		hinge.set_flag(HingeJoint3D.FLAG_USE_LIMIT, true)
		add_child(hinge)
		hinge.node_a = hinge.get_path_to(door)
		var hero: TraceurCharacter = add_hero()
		hero.movement = Vector3.RIGHT
		await seconds(0.4)
		var from: float = hero.position.x
		await seconds(1.0)
		check_near(hero.position.x - from, hero.tuning.walk_speed, 0.05, "the way in a second")
		check(absf(door.rotation.y) > 1.0, "the door turned by %s" % door.rotation.y)
		clear()
