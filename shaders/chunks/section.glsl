#ifdef SECTION
// Its normal and offset, in scene space.
uniform vec4 uSectionPlane;
#define APPLY_SECTION(point) if (dot(uSectionPlane.xyz, point) > uSectionPlane.w) discard
#else
#define APPLY_SECTION(point)
#endif
