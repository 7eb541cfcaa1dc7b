extends TestCase
## Shapes with no thickness.

const AXES: Array[Vector3] = [Vector3.RIGHT, Vector3.UP, Vector3.BACK]

var _heroes: Dictionary[String, TraceurCharacter] = {}


func test_a_shape_that_is_flat_by_its_size_is_a_floor() -> void:
	for thin: float in [0.0, 1e-7]:
		var disc: CylinderShape3D = CylinderShape3D.new()
		disc.radius = 2.0
		disc.height = thin
		_add_floor("a disc of %s" % thin, disc, Basis())
		var askew: Basis = Basis.from_euler(Vector3(0.4, 1.1, -0.7))
		_add_floor("a tilted %s" % thin, _hull(Vector3(4, thin, 4), askew), askew.inverse())
		for axis: Vector3 in AXES:
			var size: Vector3 = (Vector3.ONE - axis) * 4.0 + axis * thin
			_add_floor("a box of %s, %s" % [size, thin], box(size), _upright(axis))
			_add_floor("a hull of %s, %s" % [size, thin], _hull(size, Basis()), _upright(axis))
	await _check_floors()


func test_a_shape_that_is_flat_by_its_scale_is_a_floor() -> void:
	var drum: CylinderShape3D = CylinderShape3D.new()
	drum.radius = 2.0
	drum.height = 4.0
	var ball: SphereShape3D = SphereShape3D.new()
	ball.radius = 2.0
	var cube: BoxMesh = BoxMesh.new()
	cube.size = Vector3.ONE * 4.0
	var shapes: Array[Shape3D] = [
		box(cube.size), drum, ball, _hull(cube.size, Basis()), cube.create_trimesh_shape()
	]
	for shape: Shape3D in shapes:
		for thin: float in [0.0, 1e-8]:
			for axis: Vector3 in AXES:
				var flat: Basis = (
					_upright(axis) * Basis.from_scale(Vector3.ONE - axis + axis * thin)
				)
				var title: String = "%s scaled by %s along %s" % [shape.get_class(), thin, axis]
				_add_floor(title, shape, flat)
				_add_floor(title + " by its body", shape, Basis(), flat)
	var squash: Basis = Basis.from_scale(Vector3(1, 0, 1))
	var tilt: Basis = Basis.from_euler(Vector3(0.4, 1.1, -0.7))
	_add_floor("a tilted box in a flat body", shapes[0], tilt, squash)
	await _check_floors()


func test_a_world_boundary_or_a_height_map_scaled_flat_is_a_floor() -> void:
	var map: HeightMapShape3D = HeightMapShape3D.new()
	map.map_data = [0, 1, 2, 3]
	for shape: Shape3D in [WorldBoundaryShape3D.new(), map]:
		_add_floor(shape.get_class(), shape, Basis.from_scale(Vector3(4, 0, 4)))
		await _check_floors()


func _upright(axis: Vector3) -> Basis:
	return Basis(Quaternion(axis, Vector3.UP))


func _hull(size: Vector3, turn: Basis) -> ConvexPolygonShape3D:
	var points: PackedVector3Array = []
	for corner: int in 8:
		points.append(turn * AABB(-0.5 * size, size).get_endpoint(corner))
	var hull: ConvexPolygonShape3D = ConvexPolygonShape3D.new()
	hull.points = points
	return hull


## Adds a shape in a place of its own, and a character to fall on it.
func _add_floor(title: String, shape: Shape3D, own: Basis, of_body: Basis = Basis()) -> void:
	var body: CollisionObject3D = add_shape(shape, Vector3.RIGHT * 10.0 * _heroes.size())
	holder_of(body).basis = own
	body.basis = of_body
	_heroes[title] = add_hero(body.position + Vector3(1.2, 0.5, 1.2))


func _check_floors() -> void:
	await seconds(0.6)
	for title: String in _heroes:
		check_stands_at(_heroes[title], 0.0, title)
	_heroes.clear()
	clear()
	# Godot has its own complaints about such shapes. The add-on's start with a node's path.
	for error: String in error_log.errors.duplicate():
		if (
			not error.contains("/root/")
			and not error.contains(".rs:")
			and not error.contains(".gd:")
		):
			print("expected: ", error.get_slice("\n", 0))
			error_log.errors.erase(error)
