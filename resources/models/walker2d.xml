<!-- A hopper with two legs, with the dimensions of Gymnasium's Walker2d-v4, whose feet differ in
     friction. Each body's origin is its joint. Metres and degrees; z is up. -->
<mujoco model="walker2d">
  <option timestep="0.002" integrator="RK4"/>
  <size njmax="100" nconmax="24"/>
  <default>
    <!-- The legs pass through each other. -->
    <geom type="capsule" friction="0.9" conaffinity="0"/>
    <motor gear="100"/>
    <default class="driven">
      <joint axis="0 -1 0" armature="0.01" damping="0.1" limited="true" range="-150 0"/>
    </default>
  </default>
  <worldbody>
    <geom name="floor" type="plane" size="0 0 1" friction="0.7" conaffinity="1"/>
    <body name="torso" pos="0 0 1.25">
      <joint name="forward" type="slide" axis="1 0 0"/>
      <joint name="height" type="slide" axis="0 0 1" ref="1.25"/>
      <joint name="pitch" axis="0 1 0"/>
      <geom fromto="0 0 0.2 0 0 -0.2" size="0.05"/>
      <body name="right thigh" pos="0 0 -0.2" childclass="driven">
        <joint name="right hip"/>
        <geom fromto="0 0 0 0 0 -0.45" size="0.05"/>
        <body name="right shin" pos="0 0 -0.45">
          <joint name="right knee"/>
          <geom fromto="0 0 0 0 0 -0.5" size="0.04"/>
          <body name="right foot" pos="0 0 -0.5">
            <joint name="right ankle" range="-45 45"/>
            <geom fromto="0 0 0 0.2 0 0" size="0.06"/>
          </body>
        </body>
      </body>
      <body name="left thigh" pos="0 0 -0.2" childclass="driven">
        <joint name="left hip"/>
        <geom fromto="0 0 0 0 0 -0.45" size="0.05"/>
        <body name="left shin" pos="0 0 -0.45">
          <joint name="left knee"/>
          <geom fromto="0 0 0 0 0 -0.5" size="0.04"/>
          <body name="left foot" pos="0 0 -0.5">
            <joint name="left ankle" range="-45 45"/>
            <geom fromto="0 0 0 0.2 0 0" size="0.06" friction="1.9"/>
          </body>
        </body>
      </body>
    </body>
  </worldbody>
  <actuator>
    <motor joint="right hip"/>
    <motor joint="right knee"/>
    <motor joint="right ankle"/>
    <motor joint="left hip"/>
    <motor joint="left knee"/>
    <motor joint="left ankle"/>
  </actuator>
</mujoco>
