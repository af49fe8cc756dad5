// A number for Tweakpane with its own parser, and with a slider whose ends do not clamp what is typed.
import {
  NumberTextController,
  SliderController,
  SliderTextView,
  createPlugin,
  numberFromUnknown,
  writePrimitive,
  type BaseInputParams,
  type InputBindingPlugin,
  type NumberTextProps,
  type Parser,
  type SliderProps,
} from '@tweakpane/core';

export interface NumberParams extends BaseInputParams {
  parser: Parser<number>;
  text: NumberTextProps;
  slider?: SliderProps;
}

export const numberPlugin: InputBindingPlugin<number, number, NumberParams> = createPlugin({
  id: 'typed-number',
  type: 'input',
  accept: (initialValue, params) =>
    typeof initialValue === 'number' && params.parser
      ? { initialValue, params: params as NumberParams }
      : null,
  binding: { reader: () => numberFromUnknown, writer: () => writePrimitive },
  controller({ document, value, viewProps, params }) {
    const text = new NumberTextController(document, {
      value,
      viewProps,
      parser: params.parser,
      props: params.text,
    });
    if (!params.slider) return text;
    const slider = new SliderController(document, { value, viewProps, props: params.slider });
    // Keys and screen readers have the text.
    Object.assign(slider.view.trackElement, { tabIndex: -1, ariaHidden: 'true' });
    return {
      value,
      viewProps,
      view: new SliderTextView(document, { sliderView: slider.view, textView: text.view }),
    };
  },
});
