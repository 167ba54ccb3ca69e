export const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">
<rect width="24" height="24" rx="6" fill="#2f6fd0"/>
<path d="M5.5 7.5h13v9.5h-13zM5.5 8l6.5 5l6.5 -5" fill="none" stroke="#fff" stroke-width="1.6" stroke-linejoin="round"/>
</svg>`;
