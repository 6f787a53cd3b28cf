// Projected coordinate systems, through proj4.
import proj4 from "proj4";

// Without the datum shift from OSGB36, the grid is about 125 m off.
proj4.defs(
  "EPSG:27700",
  "+proj=tmerc +lat_0=49 +lon_0=-2 +k=0.9996012717 +x_0=400000 +y_0=-100000 +ellps=airy +units=m " +
    "+towgs84=446.448,-125.157,542.06,0.1502,0.247,0.8421,-20.4894",
);

/** `forward` takes longitude and latitude to the grid, and `inverse` back. */
export const britishGrid = proj4("EPSG:27700");

/** The grid that a GeoJSON `crs` names, such as "urn:ogc:def:crs:EPSG::27700", if its definition is at hand. */
export function gridNamed(crs: string) {
  const code = `EPSG:${/EPSG\D+(?:[\d.]+:)?(\d+)$/i.exec(crs)?.[1]}`;
  return proj4.defs(code) ? proj4(code) : undefined;
}
