"""Matlab's plotting functions. Octave would need a screen, so `m/tpg_graphics.m` answers them."""

READ = """
    figure clf cla close hold subplot nexttile axes gca gcf xlim ylim axis get set ishold newplot
    plot line scatter gscatter contour contourf fplot fimplicit ezplot refline xline yline
"""
DECORATION = """
    title subtitle sgtitle xlabel ylabel zlabel legend grid box text annotation colorbar colormap
    caxis clim shading view zlim xticks yticks xticklabels yticklabels daspect pbaspect tiledlayout
    drawnow shg pause saveas savefig print exportgraphics linkaxes clabel uistack fontsize alpha
    waitbar waitforbuttonpress keyboard clc movegui yyaxis delete
"""
UNREAD = """
    plot3 scatter3 semilogx semilogy loglog stairs stem errorbar bar barh histogram area fill patch
    rectangle quiver image imagesc imshow pcolor surf surfc mesh fcontour ezcontour plotmatrix
    animatedline addpoints heatmap boxplot spy
"""
FUNCTIONS = {*READ.split(), *DECORATION.split(), *UNREAD.split()}
BEYOND_READING = {*UNREAD.split(), "set", "XData", "YData", "Marker", "LineStyle"}
