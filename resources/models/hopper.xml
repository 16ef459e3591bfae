<!-- The hopper of Erez, Tassa and Todorov (2011), with the dimensions that Gymnasium gives it.
     Each body's origin is its joint. Metres and degrees; z is up. -->
<mujoco model="hopper">
  <option timestep="0.002" integrator="RK4"/>
  <size njmax="100" nconmax="24"/>
  <default>
    <geom type="capsule" friction="0.9" condim="1" margin="0.001" solimp="0.8 0.8 0.01"/>
    <motor gear="200"/>
    <default class="driven">
      <joint axis="0 -1 0" armature="1" damping="1" limited="true" range="-150 0"/>
    </default>
  </default>
  <worldbody>
    <geom name="floor" type="plane" size="0 0 1" friction="1" condim="3"/>
    <body name="torso" pos="0 0 1.25">
      <joint name="forward" type="slide" axis="1 0 0"/>
      <joint name="height" type="slide" axis="0 0 1" ref="1.25"/>
      <joint name="pitch" axis="0 1 0"/>
      <geom fromto="0 0 0.2 0 0 -0.2" size="0.05"/>
      <body name="thigh" pos="0 0 -0.2" childclass="driven">
        <joint name="hip"/>
        <geom fromto="0 0 0 0 0 -0.45" size="0.05"/>
        <body name="shin" pos="0 0 -0.45">
          <joint name="knee"/>
          <geom fromto="0 0 0 0 0 -0.5" size="0.04"/>
          <body name="foot" pos="0 0 -0.5">
            <joint name="ankle" range="-45 45"/>
            <geom fromto="-0.13 0 0 0.26 0 0" size="0.06" friction="2"/>
          </body>
        </body>
      </body>
    </body>
  </worldbody>
  <actuator>
    <motor joint="hip"/>
    <motor joint="knee"/>
    <motor joint="ankle"/>
  </actuator>
</mujoco>
