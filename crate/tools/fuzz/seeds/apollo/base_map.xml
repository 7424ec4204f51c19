<?xml version="1.0" encoding="UTF-8"?>
<OpenDRIVE>
  <header revMajor="1" revMinor="0" name="Equator" west="3" east="3.001" north="0.0001" south="-0.0001">
    <geoReference><![CDATA[+proj=longlat +ellps=WGS84 +datum=WGS84 +no_defs]]></geoReference>
  </header>
  <road id="a" junction="-1">
    <lanes>
      <laneSection>
        <center>
          <lane id="0" uid="a_0" type="none">
            <border><borderType sOffset="0" type="solid" color="yellow"/><geometry><pointSet><point x="3" y="0" z="2"/><point x="3.0005" y="0" z="2"/></pointSet></geometry></border>
          </lane>
        </center>
        <left>
          <lane id="1" uid="a_west" type="driving" direction="forward" turnType="noTurn">
            <centerLine><geometry><pointSet><point x="3.0005" y="0.00002" z="2"/><point x="3" y="0.00002" z="2"/></pointSet></geometry></centerLine>
            <border virtual="FALSE"><borderType sOffset="0" type="curb" color="white"/><geometry><pointSet><point x="3" y="0.00004" z="2"/><point x="3.0005" y="0.00004" z="2"/></pointSet></geometry></border>
            <speed max="36"/>
            <link><predecessor id="b_west"/><neighbor id="a_east" side="left" direction="opposite"/></link>
          </lane>
        </left>
        <right>
          <lane id="-1" uid="a_east" type="driving" direction="forward" turnType="noTurn">
            <centerLine><geometry><pointSet><point x="3" y="-0.00002" z="2"/><point x="3.0005" y="-0.00002" z="2"/></pointSet></geometry></centerLine>
            <border virtual="FALSE"><borderType sOffset="0" type="solid" color="white"/><geometry><pointSet><point x="3" y="-0.00004" z="2"/><point x="3.0005" y="-0.00004" z="2"/></pointSet></geometry></border>
            <speed max="36"/>
            <link><successor id="b_east"/><neighbor id="a_west" side="left" direction="opposite"/></link>
            <signalOverlapGroup><signalReference id="halt" startOffset="50" endOffset="50.1"/></signalOverlapGroup>
          </lane>
        </right>
      </laneSection>
    </lanes>
    <objects>
      <object id="line" type="stopline"><geometry><pointSet><point x="3.00045" y="0" z="2"/><point x="3.00045" y="-0.00004" z="2"/></pointSet></geometry></object>
    </objects>
    <signals>
      <signal id="halt" type="stopSign"><stopline><objectReference id="line"/></stopline></signal>
    </signals>
  </road>
  <road id="b" junction="-1">
    <lanes>
      <laneSection>
        <center>
          <lane id="0" uid="b_0" type="none">
            <border><borderType sOffset="0" type="solid" color="yellow"/><geometry><pointSet><point x="3.0005" y="0" z="2"/><point x="3.001" y="0" z="2"/></pointSet></geometry></border>
          </lane>
        </center>
        <left>
          <lane id="1" uid="b_west" type="driving" direction="forward" turnType="noTurn">
            <centerLine><geometry><pointSet><point x="3.001" y="0.00002" z="2"/><point x="3.0005" y="0.00002" z="2"/></pointSet></geometry></centerLine>
            <border virtual="FALSE"><borderType sOffset="0" type="curb" color="white"/><geometry><pointSet><point x="3.0005" y="0.00004" z="2"/><point x="3.001" y="0.00004" z="2"/></pointSet></geometry></border>
            <speed max="36"/>
            <link><successor id="a_west"/><predecessor id="c_west"/></link>
          </lane>
        </left>
        <right>
          <lane id="-1" uid="b_east" type="driving" direction="forward" turnType="noTurn">
            <centerLine><geometry><pointSet><point x="3.0005" y="-0.00002" z="2"/><point x="3.001" y="-0.00002" z="2"/></pointSet></geometry></centerLine>
            <border virtual="FALSE"><borderType sOffset="0" type="solid" color="white"/><geometry><pointSet><point x="3.0005" y="-0.00004" z="2"/><point x="3.001" y="-0.00004" z="2"/></pointSet></geometry></border>
            <speed max="36"/>
            <link><predecessor id="a_east"/><successor id="c_east"/></link>
          </lane>
        </right>
      </laneSection>
    </lanes>
  </road>
  <road id="c" junction="-1">
    <lanes>
      <laneSection>
        <center>
          <lane id="0" uid="c_0" type="none">
            <border><borderType sOffset="0" type="solid" color="yellow"/><geometry><pointSet><point x="3.001" y="0" z="2"/><point x="3.0015" y="0" z="2"/></pointSet></geometry></border>
          </lane>
        </center>
        <left>
          <lane id="1" uid="c_west" type="driving" direction="forward" turnType="noTurn">
            <centerLine><geometry><pointSet><point x="3.0015" y="0.00002" z="2"/><point x="3.001" y="0.00002" z="2"/></pointSet></geometry></centerLine>
            <border virtual="FALSE"><borderType sOffset="0" type="curb" color="white"/><geometry><pointSet><point x="3.001" y="0.00004" z="2"/><point x="3.0015" y="0.00004" z="2"/></pointSet></geometry></border>
            <speed max="36"/>
            <link><successor id="b_west"/></link>
          </lane>
        </left>
        <right>
          <lane id="-1" uid="c_east" type="driving" direction="forward" turnType="noTurn">
            <centerLine><geometry><pointSet><point x="3.001" y="-0.00002" z="2"/><point x="3.0015" y="-0.00002" z="2"/></pointSet></geometry></centerLine>
            <border virtual="FALSE"><borderType sOffset="0" type="solid" color="white"/><geometry><pointSet><point x="3.001" y="-0.00004" z="2"/><point x="3.0015" y="-0.00004" z="2"/></pointSet></geometry></border>
            <speed max="36"/>
            <link><predecessor id="b_east"/></link>
          </lane>
        </right>
      </laneSection>
    </lanes>
  </road>
</OpenDRIVE>
